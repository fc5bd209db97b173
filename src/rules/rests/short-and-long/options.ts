import type { OptionSpecs, OptionValues } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { t } from "../../../foundry/text";
import { DEADLY_EXHAUSTION } from "../../../game/creatures/exhaustion";
import { SHARES } from "../conditions/shares";
import { describeMinutes } from "../units";

const SLOTS = ["all", "half", "quarter", "pact", "none"] as const;
const FEATURES = ["all", "half", "none"] as const;

/** A length of 0 keeps dnd5e's own. Apart from a long rest's hit dice, the defaults are the standard rules. */
export const OPTIONS = {
  shortMinutes: { type: "number", initial: 0, min: 0, max: 1440 },
  longHours: { type: "number", initial: 0, min: 0, max: 720 },
  shortHitPoints: { type: "number", initial: 0, min: 0, max: 100, step: 5 },
  longHitPoints: { type: "number", initial: 100, min: 0, max: 100, step: 5 },
  shortHitDice: { type: "choice", initial: "none", choices: Object.keys(SHARES) },
  longHitDice: { type: "choice", initial: "all", choices: [...Object.keys(SHARES), "book"] },
  shortSlots: { type: "choice", initial: "pact", choices: SLOTS },
  longSlots: { type: "choice", initial: "all", choices: SLOTS },
  shortFeatures: { type: "choice", initial: "all", choices: FEATURES },
  longFeatures: { type: "choice", initial: "all", choices: FEATURES },
  shortExhaustion: { type: "number", initial: 0, min: 0, max: DEADLY_EXHAUSTION },
  longExhaustion: { type: "number", initial: 1, min: 0, max: DEADLY_EXHAUSTION },
  shortSpending: { type: "boolean", initial: true },
  longSpending: { type: "boolean", initial: false },
  slotsByLevel: {
    type: "boolean",
    initial: false,
    shown: ({ shortSlots, longSlots }) =>
      [shortSlots, longSlots].some((slots) => slots === "half" || slots === "quarter"),
  },
} as const satisfies OptionSpecs;

export type Options = OptionValues<typeof OPTIONS>;

export const options = optionsOf<typeof OPTIONS>("full-hit-dice");

export const REST_TYPES = ["short", "long"] as const;

/** How a rest type differs from the standard rules. What is unchanged is undefined. */
export interface Revision {
  minutes?: number;
  percent?: number;
  hitDice?: string;
  slots?: string;
  features?: string;
  levels?: number;
  spending?: boolean;
}

export function revisionOf(type: string, chosen: Options = options()): Revision {
  if (type !== "short" && type !== "long") return {};
  const changed = <Key extends keyof Options>(key: Key): Options[Key] | undefined =>
    chosen[key] === OPTIONS[key].initial ? undefined : chosen[key];
  return {
    minutes: (type === "short" ? chosen.shortMinutes : chosen.longHours * 60) || undefined,
    percent: changed(`${type}HitPoints`),
    hitDice:
      type === "short" ? changed("shortHitDice") : chosen.longHitDice === "book" ? undefined : chosen.longHitDice,
    slots: changed(`${type}Slots`),
    features: changed(`${type}Features`),
    levels: changed(`${type}Exhaustion`),
    spending: changed(`${type}Spending`),
  };
}

/** Returns one sentence for each difference. */
export function describeRevision(type: string, revision: Revision, { slotsByLevel }: Options = options()): string[] {
  const { minutes, percent, hitDice, slots, features, levels, spending } = revision;
  const isShare = slots === "half" || slots === "quarter";
  const keys = [
    hitDice && `dice.${hitDice}`,
    minutes && "takes",
    percent !== undefined && (percent ? "heals" : "healsNone"),
    slots && `slots.${isShare ? (slotsByLevel ? "byLevel" : "pool") : slots}`,
    features && `features.${features}`,
    levels !== undefined && (levels ? "eases" : "easesNone"),
    spending !== undefined && (spending ? "spends" : "spendsNone"),
  ];
  return keys.flatMap((key) =>
    key
      ? t(`full-hit-dice.lines.${key}`, {
          percent,
          levels,
          rest: t(`full-hit-dice.rests.${type}`),
          length: describeMinutes(minutes ?? 0),
          share: isShare ? t(`full-hit-dice.shares.${slots}`) : "",
        })
      : [],
  );
}
