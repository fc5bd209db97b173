// Reads and changes the table's own counters. A counter that has no stored value is at its start.
import * as s from "../../foundry/schema";
import type { Consequence } from "../../core/consequences/consequence";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { defineWrite, type Write, writeProgressOf } from "../../core/consequences/writes/kind";
import { GameEvent } from "../../core/events";
import { creaturesWith } from "../../dnd5e/creatures";
import { type Creature, creatureAt } from "../../dnd5e/documents";
import { currentFormAt, originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import { evaluateFixed } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { WorldSetting } from "../../foundry/settings";
import { findCounter } from "../declarations";
import { type Amount, type CounterData, LIMITS } from "../format";
import { amountIn } from "../formulas";

const valuesSchema = s.record(s.number());
const creatureValuesFlag = new Flag("counters", valuesSchema);

/** Emitted on every client when one of the party's counters has changed. */
export const partyCountersChanged = new GameEvent<[]>();

const partyValues = new WorldSetting(
  "partyCounters",
  valuesSchema,
  {},
  { onChange: () => partyCountersChanged.emit() },
);

/** A party's counter needs no creature. */
type Holder = Creature | undefined;

function boundOf(amount: Amount | undefined, actor: Holder): number | undefined {
  const value = actor
    ? amountIn(amount, { actor }, "")
    : amount === undefined
      ? undefined
      : evaluateFixed(String(amount));
  return value === undefined ? undefined : Math.max(0, Math.floor(value));
}

export const maximumOfCounter = ({ max }: CounterData, actor: Holder): number | undefined => boundOf(max, actor);

const withinBounds = (counter: CounterData, actor: Holder, value: number): number =>
  Math.clamp(value, 0, maximumOfCounter(counter, actor) ?? LIMITS.number);

export const startOfCounter = (counter: CounterData, actor: Holder): number =>
  withinBounds(counter, actor, boundOf(counter.start, actor) ?? 0);

const storedValuesOf = (actor: Holder): Record<string, number> =>
  (actor ? creatureValuesFlag.get(originalOf(actor)) : partyValues.value) ?? {};

const holderOfCounter = ({ per }: CounterData, actor: Holder): Holder => (per === "party" ? undefined : actor);

export const creaturesWithCounters = (): Creature[] => creaturesWith(creatureValuesFlag);

const counterSchema = s.object({
  kind: s.string(),
  /** The UUID of the creature's original actor. A party's counter has none. */
  actor: s.optional(s.string()),
  counter: s.string(),
  from: s.number(),
  to: s.number(),
  step: s.string(),
});

type CounterWrite = s.Infer<typeof counterSchema>;

const isCounterWrite = (write: Write): write is CounterWrite => write.kind === "counter";

/** With a consequence, this returns the value that the counter will have once that is committed. */
export function counterValue(counter: CounterData, creature: Holder, consequence?: Consequence): number {
  const actor = holderOfCounter(counter, creature);
  const uuid = actor && originalOf(actor).uuid;
  const planned = consequence?.writes
    .filter(isCounterWrite)
    .findLast((write) => write.counter === counter.id && write.actor === uuid);
  const stored = planned?.to ?? storedValuesOf(actor)[counter.id];
  return stored === undefined ? startOfCounter(counter, actor) : withinBounds(counter, actor, stored);
}

/** A card can be undone after the counter's rule is deleted. */
function stateOfWrite(write: CounterWrite): { counter: CounterData; actor: Holder; now: number } {
  const actor = write.actor ? (currentFormAt(write.actor) ?? refuse("undo.gone")) : undefined;
  const counter = findCounter(write.counter) ?? { id: write.counter, name: write.counter };
  return { counter, actor, now: counterValue(counter, actor) };
}

const counterWrite = defineWrite<CounterWrite>("counter", {
  schema: counterSchema,
  isAllowedFor: ({ actor }, user) => !!actor && (creatureAt(actor)?.testUserPermission(user, "OWNER") ?? true),
  progress: (write) => writeProgressOf(stateOfWrite(write).now, write.from, write.to),
  async apply(write) {
    const { counter, actor, now } = stateOfWrite(write);
    const value = withinBounds(counter, actor, now + write.to - write.from);
    const { [counter.id]: _old, ...others } = storedValuesOf(actor);
    const values = value === startOfCounter(counter, actor) ? others : { ...others, [counter.id]: value };
    if (actor) await creatureValuesFlag.set(originalOf(actor), foundry.utils.isEmpty(values) ? undefined : values);
    else await partyValues.set(values);
  },
  inverse(write, strict) {
    const { counter, now } = stateOfWrite(write);
    if (strict && write.to > write.from && now < write.to) refuse("undo.used", { name: counter.name });
    return [{ ...write, from: now, to: Math.max(0, now - write.to + write.from) }];
  },
});

extendUndo({ steps: (writes) => writes.filter(isCounterWrite).map(({ step }) => step) });

export interface CounterChange {
  counter: CounterData;
  /** The counter's creature or, for a party's counter, the one that changed it. */
  actor: Holder;
  by: number;
  step: string;
  chain: string[];
}

/** Emitted in the request queue after a counter has changed. Undo does not emit it. */
export const counterChanged = new GameEvent<[change: CounterChange]>();

/** Plans setting a counter, within its bounds, and returns the actual change. */
export function planCounter(
  consequence: Consequence,
  counter: CounterData,
  creature: Holder,
  value: number,
  chain: string[] = [],
): number {
  const actor = holderOfCounter(counter, creature);
  if (!actor && !game.users.activeGM) refuse("request.noGM");
  const [from, to] = [counterValue(counter, actor, consequence), withinBounds(counter, actor, value)];
  if (from === to) return 0;
  const step = foundry.utils.randomID();
  consequence
    .write(counterWrite({ from, to, step, counter: counter.id, actor: actor && originalOf(actor).uuid }))
    .afterCommit(() => counterChanged.emit({ counter, step, chain, actor: creature, by: to - from }));
  return to - from;
}
