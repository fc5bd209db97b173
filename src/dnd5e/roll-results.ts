// A rule can change what a d20 test counts as, while its dice stay as they fell. The changes are kept in the roll's
// options, so that dnd5e and other modules read the new result from the roll itself.
import { numericTerm, operatorTerm, type Term } from "../foundry/formula";
import { read } from "../foundry/lookup";
import * as s from "../foundry/schema";
import type { D20Roll } from "./rolls";

export const FORCED_OUTCOMES = ["success", "failure", "critical"] as const;
export type ForcedOutcome = (typeof FORCED_OUTCOMES)[number];

/** The total and the DC are adjusted first, and then the outcome is decided. A button changes the posted roll last. */
export const RESULT_STAGES = { adjust: 0, decide: 1, posted: 2 };

const changesSchema = s.list(
  s.object({
    rule: s.string(),
    /** The note for the roll's card. */
    text: s.string(),
    stage: s.integer(),
    outcome: s.optional(s.oneOf(...FORCED_OUTCOMES)),
    bonus: s.optional(s.integer()),
    dcShift: s.optional(s.integer()),
  }),
);

export type ResultChange = s.Infer<typeof changesSchema>[number];

type RollLike = { options?: object } | undefined;

export function resultChangesOf(roll: RollLike): ResultChange[] {
  const changes = (roll?.options as { houseRulesResult?: unknown } | undefined)?.houseRulesResult;
  return changes && changesSchema.isValid(changes) ? changes : [];
}

const sumOf = (changes: ResultChange[], key: "bonus" | "dcShift"): number =>
  changes.reduce((sum, change) => sum + (change[key] ?? 0), 0);

export const dcShiftOf = (roll: RollLike): number => sumOf(resultChangesOf(roll), "dcShift");

/** The latest stage decides. Within one stage, a success and a failure cancel out. */
export function forcedOutcomeOf(roll: RollLike): ForcedOutcome | undefined {
  const forced = resultChangesOf(roll).filter(({ outcome }) => outcome);
  if (!forced.length) return undefined;
  const stage = forced.at(-1)?.stage;
  const outcomes = new Set(forced.filter((change) => change.stage === stage).map(({ outcome }) => outcome));
  if (outcomes.has("failure")) return outcomes.size > 1 ? undefined : "failure";
  return outcomes.has("critical") ? "critical" : [...outcomes][0];
}

/** Replaces an evaluated roll's changes. Each bonus is a term at the end of its formula. */
export function setResultChanges(roll: D20Roll, changes: ResultChange[]): void {
  const old = resultChangesOf(roll);
  const termsOf = (list: ResultChange[]): Term[] =>
    list.flatMap(({ bonus }) => (bonus ? [operatorTerm(bonus < 0 ? "-" : "+"), numericTerm(Math.abs(bonus))] : []));
  const added = termsOf(changes).map((term) => Object.assign(term, { _evaluated: true }));
  roll.terms = [...roll.terms.slice(0, roll.terms.length - termsOf(old).length), ...added];
  roll.resetFormula();
  Object.assign(roll, { _total: roll.total + sumOf(changes, "bonus") - sumOf(old, "bonus") });
  if (typeof roll.options.target === "number") roll.options.target += sumOf(changes, "dcShift") - sumOf(old, "dcShift");
  Object.assign(roll.options, { houseRulesResult: changes });
}

/** Returns a copy of the roll with these changes instead of its own. */
export function withResultChanges(roll: D20Roll, changes: ResultChange[]): D20Roll {
  const copy = Roll.fromJSON(JSON.stringify(roll)) as Roll as D20Roll;
  setResultChanges(copy, changes);
  return copy;
}

/** Returns the roll as it was before a stage. */
export function resultBefore(roll: D20Roll, stage: number): D20Roll {
  const changes = resultChangesOf(roll);
  const earlier = changes.filter((change) => change.stage < stage);
  return earlier.length === changes.length ? roll : withResultChanges(roll, earlier);
}

/** What each of dnd5e's getters returns for a forced outcome. Any other case is left to dnd5e. */
const GETTERS: Record<string, Partial<Record<ForcedOutcome, boolean>>> = {
  isSuccess: { success: true, critical: true, failure: false },
  isFailure: { success: false, critical: false, failure: true },
  isCritical: { critical: true, failure: false },
  isFumble: { success: false, critical: false },
};

/** Call this once, at `init`. */
export function applyForcedOutcomes(): void {
  const prototype = Object(read(CONFIG.Dice, "D20Roll.prototype"));
  const original = Object.create(Object.getPrototypeOf(prototype), Object.getOwnPropertyDescriptors(prototype));
  for (const [name, values] of Object.entries(GETTERS)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: D20Roll): unknown {
        const outcome = forcedOutcomeOf(this);
        return (outcome && values[outcome]) ?? Reflect.get(original, name, this);
      },
    });
  }
}
