// The rolls that follow from a fumble's card: a reply, or a stray shot's second roll, and then its damage. They are
// filed under the card, which reads its state from them. So each owner rolls alone, and nothing more is written.
import { cardHits, latestAttack } from "../../../dnd5e/attack-cards";
import { armorClassOf, attackRollOf, damageConfigAfter } from "../../../dnd5e/attacks";
import type { Activity, Message5e } from "../../../dnd5e/documents";
import { originData } from "../../../dnd5e/messages";
import { activityOf, type DialogConfig, type MessageConfig, type ProcessConfig } from "../../../dnd5e/rolls";
import { Busy } from "../../../foundry/busy";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import { hasDiceInTheAir } from "../../../foundry/neighbours";
import { notify, refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import type { RuleId } from "../../../rulebook/rule";
import { addNote, type Note } from "../../../play/cards/notes";
import { creatureOf, withTarget, type Token5e } from "../../../play/space";
import { currentTurn } from "../../../play/combat/turn-record";
import * as s from "../../../foundry/schema";

/** One attack that a card offers. */
export interface Offer {
  card: Message5e;
  by: Token5e;
  at: Token5e;
}

interface FollowUp {
  rule: RuleId;
  by: string;
  ac?: number | null;
  turn?: string;
  noSneakAttack?: boolean;
}

export const followUpFlag = new Flag("followUp", s.unchecked<FollowUp>());

const rolling = new Busy<string>();

/** The newest counts, since inspiration may have rolled it again. */
function rolledFor({ card, by }: Pick<Offer, "card" | "by">, kind: "attack" | "damage"): Message5e | undefined {
  const isOwners = ({ author }: Message5e): boolean => !!author && by.testUserPermission(author, "OWNER");
  return card
    .getAssociatedRolls(kind)
    .filter((message) => followUpFlag.get(message)?.by === by.uuid && isOwners(message))
    .at(-1);
}

const didHit = (attack: Message5e): boolean => cardHits(attack, followUpFlag.get(attack)?.ac ?? null);

/** How far an offer has got, for this user's eyes. */
export function progressOf(offer: Offer): object | undefined {
  const [attack, damage] = [rolledFor(offer, "attack"), rolledFor(offer, "damage")];
  if (!attack) return undefined;
  if (hasDiceInTheAir(attack)) return {};
  const [seen, hit, roll] = [attack.isContentVisible, didHit(attack), attackRollOf(attack)];
  return {
    attack: seen && { total: roll?.total, hit, critical: hit && roll?.isCritical },
    damage: damage?.isContentVisible &&
      !hasDiceInTheAir(damage) && { total: damage.rolls.reduce((sum, { total = 0 }) => sum + total, 0) },
    mayRollDamage: !damage && offer.by.isOwner && (hit || !seen || game.user.isGM),
  };
}

/** Rolls at the offer's target, once however often the button is clicked. Resolves to whether dice fell. */
async function rollOnce(offer: Offer, roll: () => Promise<Roll[] | null | undefined>): Promise<boolean> {
  const key = `${offer.card.id} ${offer.by.uuid}`;
  if (!offer.by.isOwner) refuse("request.notYours");
  return !!(await rolling.once(key, () => withTarget(offer.at, roll)))?.length;
}

function messageFor({ card }: Offer, followUp: FollowUp): MessageConfig {
  return { data: foundry.utils.expandObject({ ...originData(card), [followUpFlag.path]: followUp }) as Changes };
}

interface Attack {
  activity: Activity;
  note: Note;
  noSneakAttack: boolean;
  config: Partial<ProcessConfig> & Changes;
  dialog?: DialogConfig;
}

export async function rollAttackFor(offer: Offer, attack: Attack): Promise<boolean> {
  const { activity, note, noSneakAttack, config, dialog } = attack;
  const target = creatureOf(offer.at) ?? refuse("request.gone");
  if (rolledFor(offer, "attack")) refuse("fumbles.rolledAlready");
  const [ac, turn] = [armorClassOf(target), currentTurn(activity.actor)];
  const message = messageFor(offer, { rule: note.rule, by: offer.by.uuid, ac, turn, noSneakAttack });
  addNote(message, note);
  return rollOnce(offer, async () => activity.rollAttack?.({ ...config, target: ac ?? undefined }, dialog, message));
}

export async function rollDamageFor(offer: Offer, rule: RuleId, event: Event): Promise<void> {
  const attack = rolledFor(offer, "attack");
  const activity = attack?.getAssociatedActivity();
  if (!attack || !activity) refuse("request.gone");
  if (rolledFor(offer, "damage")) refuse("fumbles.rolledAlready");
  const config = { ...damageConfigAfter(attack), event };
  const dialog = config.isCritical ? { options: { defaultButton: "critical" } } : {};
  await rollOnce(offer, () => activity.rollDamage(config, dialog, messageFor(offer, { rule, by: offer.by.uuid })));
}

/** Sneak Attack is a roll of its own, so it is taken to belong to its roller's latest attack. A GM may roll it anyway. */
export function barSneakAttack(rule: RuleId, config: ProcessConfig, message: MessageConfig): boolean {
  const activity = activityOf(config);
  if (activity?.item.identifier !== "sneak-attack") return true;
  const followUp = followUpFlag.get(latestAttack(activity.actor));
  if (followUp?.rule !== rule || !followUp.noSneakAttack || followUp.turn !== currentTurn(activity.actor)) return true;
  if (game.user.isGM) addNote(message, { rule, text: t("fumbles.sneakAllowed") });
  else notify("warn", t("fumbles.sneakRefused"));
  return game.user.isGM;
}
