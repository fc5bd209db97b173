import { creatureAt, isCreature, itemsOf, type Activity, type Creature, type Message5e } from "../../dnd5e/documents";
import { bodyOf } from "../../dnd5e/messages";
import { flagCard, type MessageConfig } from "../../dnd5e/rolls";
import { setStatus } from "../../dnd5e/statuses";
import { bindActions } from "../../foundry/actions";
import { Busy } from "../../foundry/busy";
import { Flag } from "../../foundry/flags";
import { gmIds, redrawMessage, shownMessages } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import { recentMessages } from "../../foundry/recent-messages";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { defineRule, requireOn } from "../../rulebook/rule";
import { RollPurpose } from "../../play/requests/ask";
import { Card, cardDrawn } from "../../play/cards/card";
import { beforeD20 } from "../../play/moments/d20";
import { diceSettled } from "../../play/dice/settled";
import { inFight } from "../../play/combat/fights";
import { addNote } from "../../play/cards/notes";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import { nameOf } from "../../play/creatures/names";
import {
  creatureOf,
  creaturesWithin,
  isUp,
  isWithin,
  targetedTokens,
  threatens,
  tokenAt,
  tokenOf,
  type Token5e,
} from "../../play/space";
import { currentTurn, isOwnTurn } from "../../play/combat/turn-record";
import { hasBonusActions } from "../../play/combat/winded";
import { showRuling } from "./ruling";
import * as s from "../../foundry/schema";

const ID = "shield-master";
const REACH_FEET = 5;
const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];

/** On the cards of an Attack action: the turn in which the shove is on offer. */
const offerFlag = new Flag("shoveOffer", s.unchecked<{ turn?: string }>());

/** On the shover's Athletics check. */
const shoveFlag = new Flag("shove", s.unchecked<{ turn?: string; target?: string }>());

const offerTemplate = template("rulings/shove-offer");
const shoving = new Busy<Creature>();

const isShieldMaster = (actor: unknown): actor is Creature =>
  isCreature(actor) && itemsOf(actor).some(({ identifier }) => identifier === ID);

function hasShoved(actor: Creature): boolean {
  const turn = currentTurn(actor);
  const isShove = (message: Message5e): boolean =>
    shoveFlag.get(message)?.turn === turn && message.getAssociatedActor() === actor;
  return !!turn && recentMessages().some(isShove);
}

function obstacleTo(actor: Creature): string | undefined {
  if (!itemsOf(actor).some(({ system }) => system.type?.value === "shield" && system.equipped))
    return t("shield-master.noShield");
  if (inFight(actor) && !isOwnTurn(actor)) return t("shield-master.notYourTurn");
  return isUp(actor) && hasBonusActions(actor) && !hasShoved(actor) ? undefined : t("shield-master.noBonusAction");
}

function obstacleAgainst(target: Token5e, actor: Creature): string | undefined {
  const [token, name] = [tokenOf(actor), nameOf(target)];
  const size = (creature?: Creature): number => SIZES.indexOf(creature?.system.traits.size ?? "");
  if (token && !isWithin(token, target, REACH_FEET)) return t("shield-master.tooFar", { name });
  return size(creatureOf(target)) > size(actor) + 1 ? t("shield-master.tooLarge", { name }) : undefined;
}

/** The one targeted, or else the only enemy at hand. */
function targetOf(actor: Creature): Token5e | undefined {
  const [token, targeted] = [tokenOf(actor), targetedTokens()];
  if (targeted.length > 1) refuse("shield-master.oneTarget");
  const enemies = token ? creaturesWithin(token, REACH_FEET).filter((other) => threatens(other, token)) : [];
  return targeted[0] ?? (enemies.length === 1 ? enemies[0] : undefined);
}

const outcomeCard = new Card<{ text: string; shoved?: string }>({
  kind: "shove",
  rule: ID,
  icon: "fa-shield-halved",
  template: "rulings/shove-outcome",
  view: ({ text, shoved }, message) => ({ text, mayFell: message.author?.isGM && creatureAt(shoved)?.isOwner }),
  actions: ({ shoved }) => ({ prone: () => setStatus(creatureAt(shoved) ?? refuse("request.gone"), "prone", true) }),
});

const resistance = new RollPurpose<{ check: string; target: string; total: number }>({
  name: "resistShove",
  rule: ID,
  answered({ target, total }, answer) {
    const token = tokenAt(target);
    const [name, won] = [nameOf(token), total > answer.total];
    const text = t(won ? "shield-master.won" : "shield-master.lost", { name });
    const whisper = token?.hidden ? gmIds() : [];
    return outcomeCard.post({ text, shoved: won ? target : undefined }, { summary: text, whisper });
  },
});

const askForResistance = defineRequest<{ check: string }>({
  name: "resistShove",
  rule: ID,
  async run({ check }, sender) {
    const message = game.messages.get(check);
    const shover = requireOwner(sender, message?.getAssociatedActor());
    const token = tokenAt(shoveFlag.get(message)?.target);
    const [who, total] = [creatureOf(token), message?.rolls[0]?.total];
    if (!token || !who || total === undefined || !isShieldMaster(shover)) refuse("request.gone");
    if (resistance.waiting((asked) => asked.check === check).length) return;
    const { acr, ath } = who.system.skills;
    await resistance.ask({
      who,
      audience: "owners",
      data: { check, target: token.uuid, total },
      test: { kind: "skill", skill: (acr?.total ?? 0) > (ath?.total ?? 0) ? "acr" : "ath" },
      prompt: t("shield-master.resist", { name: nameOf(tokenOf(shover)) }),
    });
  },
});

/** A GM may shove whatever stands in the way. */
export async function shove(actor: Creature | undefined, event?: Event): Promise<void> {
  requireOn("shield-master");
  const shover = requireOwner(game.user, actor);
  if (!isShieldMaster(shover)) refuse("shield-master.noFeat");
  const target = targetOf(shover);
  const reason = obstacleTo(shover) ?? (target && obstacleAgainst(target, shover));
  if (reason && !game.user.isGM) refuse("shield-master.refused", { reason });

  const message: MessageConfig = {};
  const text = target ? t("shield-master.shoves", { name: nameOf(target) }) : t("shield-master.shovesUnplaced");
  addNote(message, { rule: ID, text });
  if (reason) addNote(message, { rule: ID, text: t("shield-master.overruled", { reason }) });
  flagCard(message, shoveFlag, { turn: currentTurn(shover), target: target?.uuid });

  const rolls = await shoving.once(shover, () => shover.rollSkill({ skill: "ath", event }, {}, message));
  const check = rolls?.[0]?.parent;
  if (!check?.id || !target || !game.users.activeGM) return;
  await diceSettled(check);
  await askForResistance({ check: check.id });
}

/** A weapon attack that takes the action is the Attack action. Its card is posted before the first roll. */
function offerWith({ type, item, actor, activation }: Activity, message: MessageConfig): void {
  if (type !== "attack" || item.type === "spell" || activation.type !== "action" || !isShieldMaster(actor)) return;
  if (!obstacleTo(actor)) flagCard(message, offerFlag, { turn: currentTurn(actor) ?? "" });
}

function drawOffer(message: Message5e, card: HTMLElement): void {
  const offer = offerFlag.get(message);
  const actor = offer && message.getAssociatedActor();
  if (!isShieldMaster(actor) || !actor.isOwner || offer?.turn !== (currentTurn(actor) ?? "") || obstacleTo(actor))
    return;
  bodyOf(card).append(bindActions(offerTemplate(), { shove: (_button, event) => shove(actor, event) }));
}

function redrawOffers(): void {
  const offers = shownMessages().filter((message) => offerFlag.get(message));
  offers.forEach(redrawMessage);
}

export const shieldMaster = defineRule({
  id: ID,
  order: 440,
  sets: { sylvania: true },
  start(on) {
    showRuling(on, ({ identifier }) => identifier === ID, { rule: ID, text: t("shield-master.ruling") });
    on.hook("dnd5e.preCreateUsageMessage", offerWith);
    on(beforeD20, ({ activity, message }) => activity && offerWith(activity, message));
    on(cardDrawn, drawOffer);
    on.hook("createChatMessage", (message: Message5e) => shoveFlag.get(message) && redrawOffers());
    on.hook("updateCombat", redrawOffers);
    on(sheetBar, (actor, add) => {
      if (!isShieldMaster(actor)) return;
      const [label, hint] = [t("shield-master.shove"), t("shield-master.ruling")];
      add({ id: "shove", icon: "fa-shield-halved", label, hint, run: () => shove(actor) });
    });
  },
});
