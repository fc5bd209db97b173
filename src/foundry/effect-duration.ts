// An effect's duration: a number of seconds in Foundry 13, and a value with its units in 14.
import type { Changes } from "./module";

/** The data that makes an effect last this long. */
export const durationData = (seconds: number): Changes => ({
  duration: game.release.generation < 14 ? { seconds } : { value: seconds, units: "seconds" },
});

/** Foundry 13 leaves an effect active after its time is up. */
export const hasRunOut = (effect: ActiveEffect.Implementation): boolean =>
  (effect.updateDuration().remaining ?? 1) <= 0;
