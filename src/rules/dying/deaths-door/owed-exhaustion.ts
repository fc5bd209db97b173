// The exhaustion that a creature owes for staying upright, until it is applied.
import { announce, planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { consequenceFlag, MARKED_UNDONE } from "../../../core/consequences/record";
import { extendUndo } from "../../../core/consequences/undo-extensions";
import type { Write } from "../../../core/consequences/writes/kind";
import { isValuesWrite, valuesWrite } from "../../../core/consequences/writes/values";
import { enqueue } from "../../../core/requests";
import { isOn, type On } from "../../../core/rules/rule";
import { creaturesWith } from "../../../dnd5e/creatures";
import { isCreature, type Creature, type Message5e } from "../../../dnd5e/documents";
import { currentFormOf, uniqueCreatures, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { addExhaustion } from "../../../game/actions";
import { combatLeft, inCombat } from "../../../game/combat/combats";
import { DEADLY_EXHAUSTION, pendingExhaustion } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import { audienceOfFall, fallOf } from "../../../game/dying";
import { gmTookOver } from "../../../game/events/world";
import { deskCells } from "../../../game/ui/desk";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { options, RULE } from "./options";

/** The levels of exhaustion that a creature has earned at Death's Door and has not been given yet. */
export const owedFlag = new Flag("exhaustionOwed", s.number());

/** Set from a successful save until its exhaustion is applied. Exhaustion that the GM typed waits for combat to end. */
const dueFlag = new Flag("exhaustionDue", s.boolean());

export const EXHAUSTION_APPLIED = "exhaustionLands";

const owedBy = (actor: Creature): number => owedFlag.get(actor) ?? 0;

async function applyOwedExhaustion(actor: Creature): Promise<void> {
  const levels = owedBy(actor);
  const consequence = new Consequence(RULE, { name: EXHAUSTION_APPLIED });
  consequence.setFlag(actor, owedFlag, undefined).setFlag(actor, dueFlag, undefined);
  if (levels && fallOf(actor).phase !== "dead" && addExhaustion(consequence, actor, levels)) {
    const { name, whisper } = audienceOfFall(actor);
    const postOptions = { whisper, extra: { speaker: { alias: t("title"), actor: originalOf(actor).id } } };
    planAnnouncement(consequence, t("deaths-door.paid", { name, levels }), postOptions);
  }
  await consequence.commit();
}

const latestExhaustionCard = (actor: Creature): Message5e | undefined =>
  game.messages.contents.findLast(
    (card) => consequenceFlag.get(card)?.name === EXHAUSTION_APPLIED && card.speaker.actor === originalOf(actor).id,
  );

/** Owed exhaustion that an Undo has restored also waits for combat to end. */
const wasUndone = (actor: Creature): boolean => consequenceFlag.get(latestExhaustionCard(actor))?.state === "undone";

async function applyIfDue(actor: Creature): Promise<void> {
  if (dueFlag.get(actor) && (options().lands === "atOnce" || !inCombat(actor))) await applyOwedExhaustion(actor);
}

export function planOwedExhaustion(consequence: Consequence, actor: Creature): void {
  if (!options().levels) return;
  consequence.add(actor, owedFlag.path, options().levels).setFlag(actor, dueFlag, true, { isMinor: true });
  consequence.afterCommit(() => applyIfDue(actor));
}

/** Takes back the exhaustion for a save that turns out to have failed, whether or not it was already applied. */
export function planExhaustionRefund(consequence: Consequence, actor: Creature): void {
  if (dueFlag.get(actor)) return void consequence.add(actor, owedFlag.path, -options().levels);
  addExhaustion(consequence, actor, -options().levels);
  // Undoing that card would remove the levels a second time.
  const card = options().levels ? latestExhaustionCard(actor) : undefined;
  if (card) consequence.update(card, MARKED_UNDONE, { isMinor: true });
}

/** Switching the rule off forgave the owed exhaustion, so an Undo has none to revert. */
function withoutDebt(write: Write): Write {
  if (!isValuesWrite(write)) return write;
  return valuesWrite({ ...write, values: write.values.filter(({ path }) => path !== owedFlag.path) });
}

extendUndo({ revise: (writes) => (isOn(RULE) ? writes : writes.map(withoutDebt)) });

export function watchOwedExhaustion(on: On): void {
  on.answer(pendingExhaustion, owedBy);
  on(combatLeft, (actor) => enqueue(() => (isCreature(actor) ? applyOwedExhaustion(currentFormOf(actor)) : undefined)));
  on(gmTookOver, () =>
    enqueue(async () => {
      for (const actor of uniqueCreatures(creaturesWith(dueFlag))) if (!wasUndone(actor)) await applyIfDue(actor);
    }),
  );
  on(sheetBar, (actor, add) => {
    const levels = owedBy(actor);
    if (levels) add({ id: "exhaustion-owed", icon: "fa-hourglass-half", label: t("deaths-door.owed", { levels }) });
  });
  on(deskCells, (actor, add) =>
    add({
      id: "exhaustion-owed",
      label: t("deaths-door.column"),
      value: owedBy(actor),
      max: Math.max(DEADLY_EXHAUSTION, owedBy(actor)),
      isBad: true,
      set: (levels: number) => owedFlag.set(actor, levels || undefined),
    }),
  );
}

export async function forgiveOwedExhaustion(): Promise<void> {
  for (const actor of uniqueCreatures(creaturesWith(owedFlag))) {
    const levels = owedBy(actor);
    const text = t("deaths-door.forgiven", { name: nameOf(actor, "owners"), levels });
    await new Consequence(RULE).setFlag(actor, owedFlag, undefined).setFlag(actor, dueFlag, undefined).commit();
    if (levels) await announce(RULE, text, { whisper: gmIds() });
  }
}
