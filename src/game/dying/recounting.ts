// Counts a death save again after a rule has rerolled it or changed its result.
import * as s from "../../foundry/schema";
import { undoAsRule } from "../../core/consequences/undo";
import { Subscription } from "../../core/events";
import { defineRequest, requireOwner } from "../../core/requests";
import { type Creature, isCreature, type Message5e } from "../../dnd5e/documents";
import { messageKindOf } from "../../dnd5e/messages";
import { d20Of } from "../../dnd5e/rerolls";
import { flagCard, rollerOf } from "../../dnd5e/rolls";
import { Flag } from "../../foundry/flags";
import { messagesSpokenBy } from "../../foundry/message-index";
import { rerenderMessage } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import { changesPath } from "../../foundry/updates";
import { rollIsFinal } from "../creatures/inspiration";
import { d20Confirmed, d20Rerolled } from "../events/d20";
import { updated } from "../events/documents";
import { changesForStep } from "./pending-steps";
import { fallOf, type FallRecord, fallRecordOf, recordAfter, sheetTally } from "./record";
import { cardOfStep } from "./recorded-steps";
import { deathSaveResultOf } from "./recording";

/** Set on a death save's card, to the creature's successes and failures before it. */
const tallyBeforeFlag = new Flag("tallyBefore", s.object({ successes: s.number(), failures: s.number() }));

function recordOfSave(actor: Creature, card: Message5e): FallRecord | undefined {
  const [tally, roll] = [tallyBeforeFlag.get(card), d20Of(card)];
  const before = tally && { ...fallOf(actor), ...tally, phase: "dying" as const };
  return before && roll && recordAfter(actor, { type: "save", result: deathSaveResultOf(roll) }, before);
}

/** A save can be counted again until something else has changed the creature's fall. A secret one cannot. */
function isStillCounted(card: Message5e): boolean {
  const actor = card.getAssociatedActor();
  if (!isCreature(actor) || actor.system.attributes.hp.value > 0) return false;
  const [record, now] = [recordOfSave(actor, card), fallOf(actor)];
  return !!record && !record.secret && record.fall.successes === now.successes && record.fall.failures === now.failures;
}

const recount = defineRequest({
  name: "recountDeathSave",
  schema: s.string(),
  worksWithoutGM: true,
  async run(id, sender) {
    const card = game.messages.get(id) ?? refuse("request.gone");
    const actor = requireOwner(sender, card.getAssociatedActor());
    const last = isCreature(actor) ? fallRecordOf(actor) : undefined;
    if (!isCreature(actor) || !tallyBeforeFlag.get(card) || (last && last.cause !== "save")) refuse("falling.tooLate");
    await undoAsRule(cardOfStep(last?.id));
    await actor.update(changesForStep(actor, recordOfSave(actor, card)));
  },
});

/** A rule that rerolls or changes posted tests retains this. */
export const recountedDeathSaves = new Subscription((on) => {
  const resultOn = (card: Message5e): string => [d20Of(card) ?? []].flat().map(deathSaveResultOf).join();
  on(d20Confirmed.only("death"), (_roll, config, message) => {
    const actor = rollerOf(config);
    if (isCreature(actor)) flagCard(message, tallyBeforeFlag, sheetTally(actor));
  });
  on(rollIsFinal.event, (card) => (messageKindOf(card) === "death" && !isStillCounted(card)) || undefined);
  // A save's card is rendered before the save is counted.
  on(updated("Actor"), (actor, { changes }) => {
    if (changesPath(changes, "system.attributes.death"))
      rerenderMessage(messagesSpokenBy(actor).findLast((card) => tallyBeforeFlag.get(card)));
  });
  on(d20Rerolled, (old, card) => isStillCounted(old) && resultOn(old) !== resultOn(card) && recount(card.id ?? ""));
});
