import { addNote } from "../../../core/cards/notes";
import { requireOwner } from "../../../core/requests";
import { requireOn } from "../../../core/rules/rule";
import { isCreature, itemsOf, type Creature, type Message5e } from "../../../dnd5e/documents";
import { hasIdentifier } from "../../../dnd5e/inventory";
import { cardOf } from "../../../dnd5e/roll-cards";
import { flagCard, type MessageConfig } from "../../../dnd5e/rolls";
import { isSameCreature } from "../../../dnd5e/transformation";
import { DoubleClickGuard } from "../../../foundry/double-click-guard";
import { MessageIndex } from "../../../foundry/message-index";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { hasBonusActions } from "../../../game/combat/bonus-actions";
import { inCombat } from "../../../game/combat/combats";
import {
  attacksMade,
  countDeletedCard,
  currentTurn,
  hasDeletedCard,
  isOwnTurn,
} from "../../../game/combat/turn-record";
import { nameOf } from "../../../game/creatures/names";
import type { DocumentEvent } from "../../../game/events/documents";
import { creaturesWithin, isWithin } from "../../../game/grid/measure";
import { creatureOf, isSeen, isUp, targetedTokens, threatens, tokenOf, type Token5e } from "../../../game/grid/tokens";
import { diceSettled } from "../../../game/rolls/dice-so-nice";
import { askForResistance, shoveFlag } from "./contest";
import { options } from "./options";

const ID = "shield-master";
const REACH_FEET = 5;
const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];

const shoves = new MessageIndex((check) => shoveFlag.get(check) && ID);
const shoving = new DoubleClickGuard<Creature>();

export const isShieldMaster = (actor: unknown): actor is Creature =>
  isCreature(actor) && itemsOf(actor).some((item) => hasIdentifier(item, ID));

export const shovesBy = (actor: Creature): Message5e[] =>
  shoves.get(ID).filter((check) => isSameCreature(check.getAssociatedActor(), actor));

export function hasShoved(actor: Creature): boolean {
  const turn = currentTurn(actor);
  if (!turn) return false;
  return shovesBy(actor).some((check) => shoveFlag.get(check)?.turn === turn) || hasDeletedCard(actor, ID);
}

export async function countDeletedShove(check: Message5e, { isMine }: DocumentEvent): Promise<void> {
  const turn = isMine ? shoveFlag.get(check)?.turn : undefined;
  const actor = turn && check.getAssociatedActor();
  if (actor) await countDeletedCard(actor, turn, ID);
}

export function shoveBlockReason(actor: Creature): string | undefined {
  if (!itemsOf(actor).some(({ system }) => system.type?.value === "shield" && system.equipped))
    return t("shield-master.noShield");
  if (inCombat(actor) && !isOwnTurn(actor)) return t("shield-master.notYourTurn");
  if (!options().beforeAttack && inCombat(actor) && !attacksMade(actor)) return t("shield-master.noAttack");
  return isUp(actor) && hasBonusActions(actor) && !hasShoved(actor) ? undefined : t("shield-master.noBonusAction");
}

function blockReasonAgainst(target: Token5e, actor: Creature): string | undefined {
  const token = tokenOf(actor);
  const name = nameOf(target);
  const size = (creature?: Creature): number => SIZES.indexOf(creature?.system.traits.size ?? "");
  if (token && !isWithin(token, target, REACH_FEET)) return t("shield-master.tooFar", { name });
  return size(creatureOf(target)) > size(actor) + 1 ? t("shield-master.tooLarge", { name }) : undefined;
}

/** Returns the targeted token, or else the only visible enemy in reach. */
function targetOf(actor: Creature): Token5e | undefined {
  const token = tokenOf(actor);
  const targeted = targetedTokens();
  if (targeted.length > 1) refuse("shield-master.oneTarget");
  const near = token ? creaturesWithin(token, REACH_FEET).filter((other) => threatens(other, token)) : [];
  const enemies = near.filter(isSeen);
  return targeted[0] ?? (enemies.length === 1 ? enemies[0] : undefined);
}

/** A GM may shove even if the rule would not allow it. */
export async function shove(actor: Creature, event?: Event): Promise<void> {
  requireOn(ID);
  requireOwner(game.user, actor);
  if (!isShieldMaster(actor)) refuse("shield-master.noFeat");
  const target = targetOf(actor);
  const reason = shoveBlockReason(actor) ?? (target && blockReasonAgainst(target, actor));
  if (reason && !game.user.isGM) refuse("shield-master.refused", { reason });

  const message: MessageConfig = {};
  const text = target ? t("shield-master.shoves", { name: nameOf(target) }) : t("shield-master.shovesUnplaced");
  addNote(message, { rule: ID, text });
  if (reason) addNote(message, { rule: ID, text: t("shield-master.overruled", { reason }) });
  flagCard(message, shoveFlag, { turn: currentTurn(actor), target: target?.uuid });

  const [roll] = (await shoving.run(actor, () => actor.rollSkill({ skill: "ath", event }, {}, message))) ?? [];
  const check = roll && target && (await cardOf(roll));
  if (!check?.id || !game.users.activeGM) return;
  await diceSettled(check);
  await askForResistance({ check: check.id });
}
