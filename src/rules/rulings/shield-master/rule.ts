import { cardButtons } from "../../../core/cards/buttons";
import { defineRule } from "../../../core/rules/rule";
import type { Activity, Creature, Message5e } from "../../../dnd5e/documents";
import { hasIdentifier } from "../../../dnd5e/inventory";
import { flagCard, type MessageConfig } from "../../../dnd5e/rolls";
import { Flag } from "../../../foundry/flags";
import { rerenderMessage, shownMessages } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { inCombat } from "../../../game/combat/combats";
import { currentTurn, trackTurns } from "../../../game/combat/turn-record";
import { beforeItemCard } from "../../../game/events/activities";
import { beforeD20 } from "../../../game/events/d20";
import { created, deleted, updated } from "../../../game/events/documents";
import { gridScaleWarning } from "../../../game/grid";
import { showRuling } from "../../../game/ui/ruling";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { shoveFlag } from "./contest";
import { OPTIONS, options } from "./options";
import { countDeletedShove, hasShoved, isShieldMaster, shove, shoveBlockReason, shovesBy } from "./shove";

const ID = "shield-master";

/** Set on the cards of an Attack action, to the turn in which the shove is offered. It is "" outside combat. */
const shoveButtonFlag = new Flag("shoveOffer", s.object({ turn: s.optional(s.string()) }));

/** The creatures whose sheets do not show the shove, because they have used it. */
const leftOut = new Set<Creature>();

const rulingFor = (beforeAttack: boolean): string =>
  t(beforeAttack ? "shield-master.ruling" : "shield-master.rulingAfter");

/** A weapon attack that takes an action is the Attack action. Its card is posted before the first roll. */
function flagAttackAction(activity: Activity | undefined, message: MessageConfig): void {
  if (activity?.type !== "attack" || activity.item.type === "spell" || activity.activation.type !== "action") return;
  if (isShieldMaster(activity.actor)) flagCard(message, shoveButtonFlag, { turn: currentTurn(activity.actor) ?? "" });
}

function shoverOn(card: Message5e): Creature | undefined {
  const flag = shoveButtonFlag.get(card);
  const actor = flag && card.getAssociatedActor();
  if (!isShieldMaster(actor) || !actor.isOwner || flag?.turn !== (currentTurn(actor) ?? "")) return undefined;
  const isUsed = shovesBy(actor).some(({ timestamp }) => timestamp >= card.timestamp);
  return isUsed || shoveBlockReason(actor) ? undefined : actor;
}

function rerenderButtons(): void {
  for (const card of shownMessages()) if (shoveButtonFlag.get(card)) rerenderMessage(card);
  for (const actor of leftOut) {
    leftOut.delete(actor);
    if (actor.sheet?.rendered) void actor.sheet.render();
  }
}

function showShoveUsed(check: Message5e): void {
  const actor = shoveFlag.get(check) && check.getAssociatedActor();
  if (!isShieldMaster(actor) || !actor.isOwner) return;
  leftOut.add(actor);
  rerenderButtons();
}

export const shieldMaster = defineRule({
  id: ID,
  order: 440,
  sets: { sylvania: true },
  options: OPTIONS,
  start(on): void {
    const { beforeAttack } = options();
    const button = { icon: "fa-shield-halved", label: t("shield-master.shove"), hint: rulingFor(beforeAttack) };
    if (!beforeAttack) trackTurns(on);
    on.retain(gridScaleWarning);
    showRuling(on, (item) => hasIdentifier(item, ID), { rule: ID, text: button.hint });
    on(beforeItemCard, ({ activity, message }) => flagAttackAction(activity, message));
    on(beforeD20.only("attack"), ({ activity, message }) => flagAttackAction(activity, message));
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
    on(deleted("ChatMessage"), (check, event) => countDeletedShove(check, event).then(() => showShoveUsed(check)));
    on.any([updated("Combat"), deleted("Combat")], rerenderButtons);
  },
});
