// A test's own outcome is stored a moment after its die is rolled. What a rule does about the test must wait for that,
// or the outcome could overwrite it.
import type { MessageConfig } from "../../dnd5e/rolls";
import { withTimeout } from "../../foundry/promises";

declare module "../../dnd5e/rolls" {
  interface MessageConfig {
    /** A roll that answers a request has this. It resolves once the GM's client has handled the answer. */
    whenAnswered?(): Promise<unknown>;
  }
}

/** dnd5e calls no further hook if another module stops it from counting a death save. */
const LONGEST_WAIT_MILLISECONDS = 5000;

const uncountedDeathSaves = new WeakMap<Roll, (value?: unknown) => void>();

export const markAsCounted = ([roll]: Roll[]): void => roll && uncountedDeathSaves.get(roll)?.();

/** Call this as soon as the die is rolled. */
export function whenCounted(roll: Roll, isDeathSave: boolean, message: MessageConfig): Promise<unknown> | undefined {
  if (message.whenAnswered || !isDeathSave) return message.whenAnswered?.();
  return withTimeout(new Promise((resolve) => uncountedDeathSaves.set(roll, resolve)), LONGEST_WAIT_MILLISECONDS);
}
