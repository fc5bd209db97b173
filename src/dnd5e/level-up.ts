// Hit points on gaining a level: the system's roll, and its step in the advancement window.
import type { Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import type { Actor5e, Item5e } from "./documents";

declare module "../foundry/hooks" {
  interface HookMap {
    "dnd5e.preRollClassHitPoints": [actor: Actor5e, item: Item5e, config: { formula: string }, message: Changes];
  }
}

export const HIT_POINT_ROLL = "CONFIG.Actor.documentClass.prototype.rollClassHitPoints";

/** Its actor is a clone, until the whole advancement is confirmed. */
export interface HitPointStep {
  advancement: { actor: Actor5e; hitDieValue: number };
}

const SUM = new MountPoint("levelUpSum", ".breakdown");

/** Both are absent where nothing is rolled: at the first level, or with the average taken. */
export function hitPointStepParts(step: HTMLElement): { result: HTMLInputElement | null; sum: Element | null } {
  const result = step.querySelector<HTMLInputElement>('input[name="value"]');
  return { result, sum: result && SUM.find(step) };
}
