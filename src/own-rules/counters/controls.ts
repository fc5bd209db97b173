// Shows the table's own counters on sheets and on the GM's desk, and lets users change them there.
import { Consequence } from "../../core/consequences/consequence";
import { Subscription } from "../../core/events";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import type { On, Rule } from "../../core/rules/rule";
import { shortened } from "../../core/settings/validation";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { resetActors } from "../../dnd5e/preparation";
import { currentFormAt } from "../../dnd5e/transformation";
import { bindActions, dataOf } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { creatureFrom } from "../../game/creatures/arguments";
import { statsGathered } from "../../game/events/preparation";
import { deskCells, deskSections } from "../../game/ui/desk";
import { changeCount, rerenderBars, sheetBar, type BarEntry } from "../../game/ui/sheet-bar";
import { declaredCounters, findCounter } from "../declarations";
import { LIMITS, type CounterData } from "../format";
import { counterValue, maximumOfCounter, partyCountersChanged, planCounter, startOfCounter } from "./values";

const partyTemplate = template("parts/party-counters");

/** The running rules, with the ids of the counters that they declare or use. */
const usedBy = new Map<Rule, string[]>();

export const activeCounters = (): CounterData[] =>
  declaredCounters().filter(({ id }) => [...usedBy.values()].some((ids) => ids.includes(id)));

const setCounter = defineRequest({
  name: "setCounter",
  schema: s.object({ counter: s.string(), actor: s.optional(s.string()), value: s.anything() }),
  worksWithoutGM: true,
  run({ counter: id, actor: uuid, value }, sender) {
    const counter = activeCounters().find((each) => each.id === id) ?? refuse("request.gone");
    const actor = !uuid && counter.per === "party" ? undefined : requireOwner(sender, currentFormAt(uuid));
    if (!actor || (counter.players ?? "edit") !== "edit") requireGM(sender);
    const max = maximumOfCounter(counter, actor) ?? LIMITS.number;
    if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > max)
      refuse("desk.outOfRange", { max, label: counter.name });
    const consequence = new Consequence(undefined);
    planCounter(consequence, counter, actor, value);
    return consequence.commit();
  },
});

const countFor = (counter: CounterData, actor?: Creature): Required<BarEntry>["count"] => ({
  value: counterValue(counter, actor),
  max: maximumOfCounter(counter, actor),
  set: (value) => setCounter({ value, counter: counter.id, actor: actor?.uuid }),
});

/**
 * Several rules may use one counter, so only the first that applies to the actor shows it. If none applies, it is
 * only shown once its value has changed.
 */
function countersShownBy(rule: Rule, actor?: Creature): CounterData[] {
  return declaredCounters().filter((counter) => {
    const rules = [...usedBy].flatMap(([each, ids]) => (ids.includes(counter.id) ? each : []));
    if (!actor) return counter.per === "party" && rules[0] === rule;
    if (counter.per === "party") return actor.hasPlayerOwner && rules[0] === rule;
    const hasChanged = counterValue(counter, actor) !== startOfCounter(counter, actor);
    const shownBy = rules.find((each) => each.appliesTo(actor)) ?? (hasChanged ? rules[0] : undefined);
    return shownBy === rule;
  });
}

function barEntryFor(counter: CounterData, actor: Creature): BarEntry {
  const { id, name, players = "edit" } = counter;
  const count = countFor(counter, actor);
  const entry = { id: `counter-${id}`, icon: "fa-gauge", place: "first" as const };
  return game.user.isGM || players === "edit"
    ? { ...entry, count, label: name }
    : { ...entry, label: counterText(counter, count) };
}

export const counterText = ({ name }: CounterData, { value, max }: { value: number; max?: number }): string =>
  t(max === undefined ? "own.counter.value" : "own.counter.withMaximum", { name, value, max });

const partyCountersShown = new Subscription((on) =>
  on(partyCountersChanged, () => {
    // A rule with the trigger "always" may depend on one.
    if (statsGathered.hasListeners) resetActors(isCreature);
    rerenderBars();
  }),
);

/** Call this from the `start` of a rule that declares or uses these counters. */
export function showCounters(on: On, rule: Rule, ids: string[]): void {
  usedBy.set(rule, ids);
  on.stop(() => usedBy.delete(rule));
  on.retain(partyCountersShown);
  on(sheetBar, (actor, add) => {
    for (const counter of countersShownBy(rule, actor))
      if (game.user.isGM || counter.players !== "hidden") add(barEntryFor(counter, actor));
  });
  on(deskCells, (actor, add) => {
    for (const counter of countersShownBy(rule, actor).filter(({ per }) => per !== "party"))
      add({
        ...countFor(counter, actor),
        id: `counter-${counter.id}`,
        label: counter.name,
        column: t("own.counter.column"),
      });
  });
  on(deskSections, (add) => {
    const counters = countersShownBy(rule).map((counter) => ({
      id: counter.id,
      label: counter.name,
      count: countFor(counter),
    }));
    const count = (control: HTMLElement): unknown =>
      changeCount(control, counters.find(({ id }) => id === dataOf(control, "entry"))?.count);
    if (counters.length) add(bindActions(partyTemplate({ counters }), { count }));
  });
}

/** Returns a counter's value for the public API. A party's counter needs no actor. */
export function readCounter(actor: unknown, id: string): number {
  const counter = findCounter(id) ?? refuse("own.counter.unknown", { id: shortened(String(id)) });
  return counterValue(counter, counter.per === "party" ? undefined : creatureFrom(actor));
}
