// Where the shove is on offer: on the cards of an Attack action, and on the sheet.
import { cardButtons } from "../../../core/cards/buttons";
import { defineRule } from "../../../core/rules/rule";
import type { Activity, Creature, Message5e } from "../../../dnd5e/documents";
import { goesBy } from "../../../dnd5e/inventory";
import { flagCard, type MessageConfig } from "../../../dnd5e/rolls";
import { Flag } from "../../../foundry/flags";
import { rerenderMessage, shownMessages } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { inCombat } from "../../../game/combat/combats";
import { currentTurn, keepTurnRecord } from "../../../game/combat/turn-record";
import { beforeItemCard } from "../../../game/events/activities";
import { beforeD20 } from "../../../game/events/d20";
import { created, deleted, updated } from "../../../game/events/documents";
import { measuring } from "../../../game/grid";
import { showRuling } from "../../../game/ui/ruling";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { shoveFlag } from "./contest";
import { OPTIONS, options } from "./options";
import { blockReasonTo, hasShoved, isShieldMaster, keepDeletedShove, shove, shovesBy } from "./shove";

const ID = "shield-master";

/** On the cards of an Attack action: the turn in which the shove is on offer, or "" outside a fight. */
const offerFlag = new Flag("shoveOffer", s.object({ turn: s.optional(s.string()) }));

/** The creatures on whose sheets the shove is left out, as they have used it. */
const leftOut = new Set<Creature>();

const rulingFor = (beforeAttack: boolean): string =>
  t(beforeAttack ? "shield-master.ruling" : "shield-master.rulingAfter");

/** A weapon attack that takes the action is the Attack action. Its card is posted before the first roll. */
function offerWith(activity: Activity | undefined, message: MessageConfig): void {
  if (activity?.type !== "attack" || activity.item.type === "spell" || activity.activation.type !== "action") return;
  if (isShieldMaster(activity.actor)) flagCard(message, offerFlag, { turn: currentTurn(activity.actor) ?? "" });
}

function shoverOn(card: Message5e): Creature | undefined {
  const offer = offerFlag.get(card);
  const actor = offer && card.getAssociatedActor();
  if (!isShieldMaster(actor) || !actor.isOwner || offer?.turn !== (currentTurn(actor) ?? "")) return undefined;
  const isUsed = shovesBy(actor).some(({ timestamp }) => timestamp >= card.timestamp);
  return isUsed || blockReasonTo(actor) ? undefined : actor;
}

function rerenderOffers(): void {
  for (const card of shownMessages()) if (offerFlag.get(card)) rerenderMessage(card);
  for (const actor of leftOut) {
    leftOut.delete(actor);
    if (actor.sheet?.rendered) void actor.sheet.render();
  }
}

function showShoveUsed(check: Message5e): void {
  const actor = shoveFlag.get(check) && check.getAssociatedActor();
  if (!isShieldMaster(actor) || !actor.isOwner) return;
  leftOut.add(actor);
  rerenderOffers();
}

export const shieldMaster = defineRule({
  id: ID,
  order: 440,
  sets: { sylvania: true },
  options: OPTIONS,
  textData: ({ beforeAttack }) => ({
    when: t(beforeAttack ? "shield-master.anyPoint" : "shield-master.afterOne"),
    firstLine: beforeAttack ? t("shield-master.evenFirst") : "",
  }),
  start(on): void {
    const { beforeAttack } = options();
    const button = { icon: "fa-shield-halved", label: t("shield-master.shove"), hint: rulingFor(beforeAttack) };
    if (!beforeAttack) keepTurnRecord(on);
    on.retain(measuring);
    showRuling(on, (item) => goesBy(item, ID), { rule: ID, text: button.hint });
    on(beforeItemCard, ({ activity, message }) => offerWith(activity, message));
    on(beforeD20.only("attack"), ({ activity, message }) => offerWith(activity, message));
    on(cardButtons, (card, add) => {
      const actor = shoverOn(card);
      if (actor) add({ ...button, action: "shove", run: (event) => shove(actor, event) });
    });
    on(sheetBar, (actor, add) => {
      if (!isShieldMaster(actor)) return;
      if (hasShoved(actor) && !game.user.isGM) leftOut.add(actor);
      else add({ ...button, id: "shove", place: inCombat(actor) ? undefined : "menu", run: () => shove(actor) });
    });
    on(created("ChatMessage").only("check"), showShoveUsed);
    on(deleted("ChatMessage"), (check, event) => keepDeletedShove(check, event).then(() => showShoveUsed(check)));
    on.any([updated("Combat"), deleted("Combat")], rerenderOffers);
  },
});
