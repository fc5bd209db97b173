// Lets rules change damage and healing after resistances, and react once it is taken. A change is stored in the same
// update as the hit points, and waits on the actor until the active GM has handled it.
import * as s from "../../foundry/schema";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { GameEvent } from "../../core/events";
import { runGuarded } from "../../core/rules/errors";
import { ruleName } from "../../core/rules/rule";
import { isCriticalDamage } from "../../dnd5e/death";
import { type Creature, isCreature, type Message5e, type Target } from "../../dnd5e/documents";
import { Flag, parseJSON } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { fallRecordOf } from "../dying/record";
import { fallRecordsIn } from "../dying/recorded-steps";
import { hitLinkFlag } from "./hits";

export const HEALING_SOURCES = ["magic", "hit-die", "short-rest", "long-rest", "other"] as const;

/** This is enough for one creature's attacks in a turn. */
const BLOWS_KEPT = 8;

/** What is known of a blow so far. A weapon's damage and its riders are one blow. */
const blowFields = {
  /** The id of the blow's first part. */
  blow: s.string(),
  /** The amount after resistances, and the amount after the rules have changed that. */
  unchanged: s.number(),
  amount: s.number(),
  types: s.list(s.string()),
  isCritical: s.boolean(),
  /** The rules that have applied to it, each with the amount before and after. */
  rules: s.list(s.object({ rule: s.string(), from: s.number(), to: s.number() })),
};

const blowSchema = s.object({ ...blowFields, hit: s.string(), hasWeaponDamage: s.boolean() });

const changeSchema = s.object({
  ...blowFields,
  id: s.string(),
  kind: s.oneOf("damage", "healing"),
  source: s.optional(s.oneOf(...HEALING_SOURCES)),
  /** The blow before this rider. */
  earlier: s.optional(blowSchema),
  card: s.optional(s.string()),
  /** For a change that a rule made: the UUID of the creature whose rule it was, and the rules that led to it. */
  by: s.optional(s.string()),
  chain: s.optional(s.list(s.string())),
  /** The hit points and temporary hit points that the creature had, or for healing those that it lacked. */
  room: s.number(),
  /** The id of the creature's latest step of a fall before this change. */
  lastStep: s.optional(s.string()),
  /** Whatever the rules need once it is taken. */
  data: s.list(s.anything()),
});

export type HitPointChange = s.Infer<typeof changeSchema>;
export type ChangeOrigin = Partial<Pick<HitPointChange, "types" | "source" | "by" | "chain">>;

export const pendingChangesFlag = new Flag("hitPointChanges", s.record(s.string()), {
  staysOnForm: true,
  removedFromDuplicates: true,
});

const blowsFlag = new Flag("blowsTaken", s.list(blowSchema), { asText: true, removedFromDuplicates: true });

export const pendingChangesOf = (actor: Creature): HitPointChange[] =>
  Object.values(pendingChangesFlag.get(actor) ?? {})
    .map(parseJSON)
    .filter((change) => changeSchema.isValid(change));

export interface ChangingHitPoints {
  actor: Creature;
  change: HitPointChange;
  /** Has the change stored, so that `hitPointsChanged` is emitted for it. */
  keep(): void;
  /** Runs `work`, which may set `change.amount`. Rules take turns in the order of their names. */
  adjust(work: () => void): void;
  /** Runs `work` if the change is really made, and not only previewed. */
  whenMade(work: () => void): void;
}

/** Emitted on the client that applies damage or healing, and also for every preview. It must have no side effects. A listener retains `hitPointTracking`. */
export const hitPointsChanging = new GameEvent<[changing: ChangingHitPoints]>();

/** Runs for the active GM once a change is stored and the dying rules have handled it. `step` undoes it, if any does. */
export const hitPointsChanged = new GameEvent<[actor: Creature, change: HitPointChange, step: string | undefined]>();

export interface PreparedChange {
  id: string;
  /** The amount that this part of the blow deals or heals. */
  amount: number;
  /** Call this once the change is really made. It returns the data to store with the hit points, by dotted path. */
  make(): Changes;
}

/** With `isExact`, the user has set the hit points to a number, so no rule changes the amount. */
export function prepareChange(
  actor: Target,
  kind: HitPointChange["kind"],
  amount: number,
  { card, isExact, types = [], ...origin }: ChangeOrigin & { card?: Message5e; isExact?: boolean } = {},
): PreparedChange {
  const id = foundry.utils.randomID();
  if (!hitPointsChanging.hasListeners || amount <= 0 || !isCreature(actor)) return { id, amount, make: () => ({}) };
  const link = kind === "damage" ? hitLinkFlag.get(card) : undefined;
  const blows = (link && blowsFlag.get(actor)) ?? [];
  const earlier = blows.find(({ hit, hasWeaponDamage }) => hit === link?.id && (link.isRider || !hasWeaponDamage));
  const { value, temp, effectiveMax } = actor.system.attributes.hp;
  const unchanged = amount + (earlier?.unchanged ?? 0);
  const change: HitPointChange = {
    ...origin,
    id,
    kind,
    earlier,
    unchanged,
    amount: unchanged,
    blow: earlier?.blow ?? id,
    types: [...new Set([...(earlier?.types ?? []), ...types])],
    isCritical: !!earlier?.isCritical || isCriticalDamage(card),
    rules: [],
    card: card?.id ?? undefined,
    room: kind === "damage" ? value + (temp ?? 0) : effectiveMax - value,
    lastStep: fallRecordOf(actor)?.id,
    data: [],
  };
  const adjustments: [name: string, work: () => void][] = [];
  const callbacks: (() => void)[] = [];
  let isKept = false;
  const keep = (): void => void (isKept = true);
  const whenMade = (work: () => void): void => void callbacks.push(work);
  hitPointsChanging.emitEach((rule) => [
    {
      actor,
      change,
      keep,
      whenMade,
      adjust: (work) => adjustments.push([ruleName(rule), () => runGuarded(rule, work)]),
    },
  ]);
  for (const [, work] of isExact ? [] : adjustments.sort(([a], [b]) => a.localeCompare(b))) work();
  // A rider cannot take back what its weapon has dealt.
  change.amount = Math.max(change.amount, earlier?.amount ?? 0);
  const make = (): Changes => {
    for (const work of callbacks) work();
    if (!isKept) return {};
    const { blow, types: all, isCritical, rules } = change;
    const known = link && { blow, unchanged, isCritical, rules, amount: change.amount, types: all, hit: link.id };
    const hasWeaponDamage = !!earlier?.hasWeaponDamage || !link?.isRider;
    const others = blows.filter(({ hit }) => hit !== link?.id);
    return {
      [`${pendingChangesFlag.path}.${id}`]: JSON.stringify(change),
      ...(known && blowsFlag.change(actor, [...others, { ...known, hasWeaponDamage }].slice(-BLOWS_KEPT))),
    };
  };
  return { id, make, amount: change.amount - (earlier?.amount ?? 0) };
}

// What followed from a fall, or from a rule's damage or healing, is undone with it.
extendUndo({
  steps(writes) {
    const paths = writes.filter(isValuesWrite).flatMap(({ values }) => values.map(({ path }) => path));
    const changes = paths.filter((path) => path.startsWith(pendingChangesFlag.path));
    return [...fallRecordsIn(writes).map(({ id }) => id), ...changes.map((path) => path.split(".").at(-1) ?? "")];
  },
});
