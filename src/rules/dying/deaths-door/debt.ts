// The exhaustion that standing on Death's Door costs, from when it is owed until it lands.
import { creaturesWith } from "../../../dnd5e/creatures";
import { isCreature, type Creature, type Message5e } from "../../../dnd5e/documents";
import { currentShapeOf, eachOnce, originalOf } from "../../../dnd5e/shapes";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { addExhaustion } from "../../../play/actions";
import { announce, announceIn } from "../../../play/cards/announcement";
import { fightLeft, inFight } from "../../../play/combat/fights";
import { Consequence } from "../../../play/consequences/consequence";
import { MARKED_UNDONE, recordFlag } from "../../../play/consequences/record";
import { extendUndo } from "../../../play/consequences/undo-extensions";
import type { Write } from "../../../play/consequences/writes/kind";
import { isValuesWrite, valuesWrite } from "../../../play/consequences/writes/values";
import { DEADLY_EXHAUSTION, exhaustionToCome } from "../../../play/creatures/exhaustion";
import { nameOf } from "../../../play/creatures/names";
import { enactStep, fallOf, newsOfFall } from "../../../play/falling";
import { deskCells } from "../../../play/interface/desk";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { gmTookOver } from "../../../play/moments/world";
import { inTurn } from "../../../play/requests/request";
import { isOn, type On } from "../../../rulebook/rule";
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
    const { name, whisper } = newsOfFall(actor);
    const posting = { whisper, extra: { speaker: { alias: t("title"), actor: originalOf(actor).id } } };
    announceIn(payment, t("deaths-door.paid", { name, levels }), posting);
  }
  await enactStep(payment);
}

const latestLanding = (actor: Creature): Message5e | undefined =>
  game.messages.contents.findLast(
    (card) => recordFlag.get(card)?.name === LANDING && card.speaker.actor === originalOf(actor).id,
  );

/** A debt that Undo has put back waits for a fight's end too. */
const wasUndone = (actor: Creature): boolean => recordFlag.get(latestLanding(actor))?.state === "undone";

async function landIfDue(actor: Creature): Promise<void> {
  if (dueFlag.get(actor) && (options().lands === "atOnce" || !inFight(actor))) await land(actor);
}

export function oweIn(consequence: Consequence, actor: Creature): void {
  if (!options().levels) return;
  consequence.add(actor, owedFlag.path, options().levels).setFlag(actor, dueFlag, true, { isMinor: true });
  consequence.afterwards(() => landIfDue(actor));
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
  on(fightLeft, (actor) => inTurn(() => (isCreature(actor) ? land(currentShapeOf(actor)) : undefined)));
  on(gmTookOver, () =>
    inTurn(async () => {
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
