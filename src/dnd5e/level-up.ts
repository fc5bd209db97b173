// dnd5e's hit point roll for a new level, and its step in the advancement window.
import type { Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import type { Actor5e, Item5e } from "./documents";

declare module "../foundry/hooks" {
  interface HookMap {
    "dnd5e.preRollClassHitPoints": [actor: Actor5e, item: Item5e, config: { formula: string }, message: Changes];
  }
}

export const HIT_POINT_ROLL = "CONFIG.Actor.documentClass.prototype.rollClassHitPoints";

/** The actor is a clone until the whole advancement is confirmed. */
export interface HitPointStep {
  advancement: { actor: Actor5e; hitDieValue: number };
}

const SUM = new MountPoint("levelUpSum", ".breakdown");

/** Both are absent if nothing is rolled, which is at the first level or when the average is taken. */
export function hitPointStepParts(step: HTMLElement): { result: HTMLInputElement | null; sum: Element | null } {
  const result = step.querySelector<HTMLInputElement>('input[name="value"]');
  return { result, sum: result && SUM.find(step) };
}

/** Makes the choice between the average and a roll, and hides it. dnd5e starts with the choice of the last level. */
export function fixAverage(step: HTMLElement, takesAverage: boolean): void {
  const box = step.querySelector<HTMLInputElement>('[name="useAverage"]');
  if (box && box.checked !== takesAverage) {
    box.checked = takesAverage;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }
  box?.closest("fieldset")?.toggleAttribute("hidden", true);
}
