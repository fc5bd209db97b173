// The exhaustion that standing on Death's Door costs, from when it is owed until it lands.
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
import { currentFormOf, eachOnce, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { addExhaustion } from "../../../game/actions";
import { combatLeft, inCombat } from "../../../game/combat/combats";
import { DEADLY_EXHAUSTION, exhaustionToCome } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import { audienceOfFall, fallOf } from "../../../game/dying";
import { gmTookOver } from "../../../game/events/world";
import { deskCells } from "../../../game/ui/desk";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { options, RULE } from "./options";

export const owedFlag = new Flag("exhaustionOwed", s.number());

/** Set from a stand until its exhaustion lands. A debt that the GM has typed waits for a fight's end. */
const dueFlag = new Flag("exhaustionDue", s.boolean());

export const LANDING = "exhaustionLands";

const owedBy = (actor: Creature): number => owedFlag.get(actor) ?? 0;

async function land(actor: Creature): Promise<void> {
  const levels = owedBy(actor);
  const payment = new Consequence(RULE, { name: LANDING });
  payment.setFlag(actor, owedFlag, undefined).setFlag(actor, dueFlag, undefined);
  if (levels && fallOf(actor).phase !== "dead" && addExhaustion(payment, actor, levels)) {
    const { name, whisper } = audienceOfFall(actor);
    const posting = { whisper, extra: { speaker: { alias: t("title"), actor: originalOf(actor).id } } };
    planAnnouncement(payment, t("deaths-door.paid", { name, levels }), posting);
  }
  await payment.commit();
}

const latestLanding = (actor: Creature): Message5e | undefined =>
  game.messages.contents.findLast(
    (card) => consequenceFlag.get(card)?.name === LANDING && card.speaker.actor === originalOf(actor).id,
  );

/** A debt that Undo has put back waits for a fight's end too. */
const wasUndone = (actor: Creature): boolean => consequenceFlag.get(latestLanding(actor))?.state === "undone";

async function landIfDue(actor: Creature): Promise<void> {
  if (dueFlag.get(actor) && (options().lands === "atOnce" || !inCombat(actor))) await land(actor);
}

export function oweIn(consequence: Consequence, actor: Creature): void {
  if (!options().levels) return;
  consequence.add(actor, owedFlag.path, options().levels).setFlag(actor, dueFlag, true, { isMinor: true });
  consequence.afterCommit(() => landIfDue(actor));
}

/** For a stand that turns out to have failed: takes its exhaustion back, whether or not that has landed. */
export function refundIn(consequence: Consequence, actor: Creature): void {
  if (dueFlag.get(actor)) return void consequence.add(actor, owedFlag.path, -options().levels);
  addExhaustion(consequence, actor, -options().levels);
  // Its own Undo would take the levels off a second time.
  const landing = options().levels ? latestLanding(actor) : undefined;
  if (landing) consequence.update(landing, MARKED_UNDONE, { isMinor: true });
}

/** Switching the rule off has forgiven the debt, so an Undo has none to take back. */
function withoutDebt(write: Write): Write {
  if (!isValuesWrite(write)) return write;
  return valuesWrite({ ...write, values: write.values.filter(({ path }) => path !== owedFlag.path) });
}

extendUndo({ revise: (writes) => (isOn(RULE) ? writes : writes.map(withoutDebt)) });

export function collectDebts(on: On): void {
  on.answer(exhaustionToCome, owedBy);
  on(combatLeft, (actor) => enqueue(() => (isCreature(actor) ? land(currentFormOf(actor)) : undefined)));
  on(gmTookOver, () =>
    enqueue(async () => {
      for (const actor of eachOnce(creaturesWith(dueFlag))) if (!wasUndone(actor)) await landIfDue(actor);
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

export async function forgiveDebts(): Promise<void> {
  for (const actor of eachOnce(creaturesWith(owedFlag))) {
    const levels = owedBy(actor);
    const text = t("deaths-door.forgiven", { name: nameOf(actor, "owners"), levels });
    await owedFlag.unset(actor);
    await dueFlag.unset(actor);
    if (levels) await announce(RULE, text, { whisper: gmIds() });
  }
}
