// An Active Effect's duration is a number of seconds in Foundry 13, and a value with units in 14.
import type { Changes } from "./module";

export const durationData = (seconds: number): Changes => ({
  duration: game.release.generation < 14 ? { seconds } : { value: seconds, units: "seconds" },
});

/** Foundry 13 leaves an effect active after its duration has expired. */
export const hasRunOut = (effect: ActiveEffect.Implementation): boolean =>
  (effect.updateDuration().remaining ?? 1) <= 0;
