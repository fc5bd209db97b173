import type { OptionSpecs, OptionValues } from "../../core/rules/options";
import { running } from "../../core/rules/rule";

const pool = ["pool"];

export const INSPIRATION_OPTIONS = {
  poolSize: { type: "number", initial: 3, min: 1, max: 20, variants: pool },
  sessionPoints: { type: "number", initial: 1, min: 0, max: 20, variants: pool },
  leftOver: { type: "choice", initial: "lost", choices: ["lost", "toppedUp", "kept"], variants: pool },
  attacksAndSaves: { type: "boolean", initial: true, variants: pool },
  keepBetter: { type: "boolean", initial: false, variants: pool },
  deathSaves: { type: "boolean", initial: true, variants: pool, rare: true },
  gifts: { type: "boolean", initial: true, variants: pool, rare: true },
  rerollMinutes: { type: "number", initial: 15, min: 1, max: 600, variants: pool, rare: true },
  mostHeld: { type: "number", initial: 1, min: 1, max: 20, variants: ["player"] },
} as const satisfies OptionSpecs;

/** The options are empty while the rule is off. */
export const options = (): Partial<OptionValues<typeof INSPIRATION_OPTIONS>> =>
  running.get("inspiration")?.options ?? {};

export const isPool = (): boolean => running.get("inspiration")?.variant === "pool";

export const maxPoints = (): number => (isPool() ? options().poolSize : options().mostHeld) ?? 1;

export const sessionPoints = (): number => Math.min(options().sessionPoints ?? 0, maxPoints());
