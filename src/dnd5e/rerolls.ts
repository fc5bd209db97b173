// Rolling a posted d20 test again, for which the system has no API, and steering one that is about to be rolled.
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import type { Message5e } from "./documents";
import type { D20Roll, ProcessConfig } from "./rolls";

type Configurable = D20Roll & { configureModifiers(): void };

const d20Class = (): new (formula: string, data: object, options: object) => D20Roll =>
  (CONFIG.Dice as unknown as { D20Roll: never }).D20Roll;

export function d20Of(message: Message5e): D20Roll | undefined {
  const [roll] = message.rolls;
  return roll instanceof d20Class() ? roll : undefined;
}

export const isInitiative = (message: Message5e): boolean =>
  !!read(message, "flags.core.initiativeRoll") || read(message, "system.type") === "initiative";

/** The same test with new dice, as JSON. Configuring it afresh restores its thresholds and its one set of advantage. */
export async function rollAgain(old: D20Roll): Promise<string> {
  const roll = new (d20Class())(old.formula, old.data, { ...foundry.utils.deepClone(old.options), configured: false });
  await roll.evaluate();
  return JSON.stringify(roll);
}

/** Whether some text is what `rollAgain` gives. */
export function isRolledD20(json: unknown): json is string {
  try {
    const roll = typeof json === "string" && Roll.fromJSON(json);
    return roll instanceof d20Class() && Number.isFinite(roll.total);
  } catch {
    return false;
  }
}

/** Posts a copy of a roll's card with another roll. It keeps the targets, the audience and the link to its usage card. */
export async function postInPlaceOf(old: Message5e, roll: string, changes: Changes): Promise<Message5e | undefined> {
  const { type, system, speaker, flavor, flags, whisper, sound } = old.toObject();
  const copy = foundry.utils.mergeObject(
    { type, system, speaker, flavor, flags, whisper, sound, rolls: [roll] },
    changes,
  );
  return ChatMessage.create(copy as never, { keepId: true }) as Promise<Message5e | undefined>;
}

/** Adds a source of advantage to a roll whose dialog is over. It cancels against disadvantage. */
export function addAdvantage(roll: D20Roll, config: ProcessConfig): void {
  const hindered = config.disadvantage || roll.options.disadvantage || roll.options.advantageMode === -1;
  roll.options.advantageMode = hindered ? 0 : 1;
  (roll as Configurable).configureModifiers();
}
