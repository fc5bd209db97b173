// Rolling a posted d20 test again, for which the system has no API, and steering one that is about to be rolled.
import { storedFlags } from "../foundry/flags";
import { read } from "../foundry/lookup";
import { MODULE_ID, type Changes } from "../foundry/module";
import type { Actor5e, Message5e } from "./documents";
import { withoutMergedRolls } from "./merging";
import { attackDataFrom, messageKindOf } from "./messages";
import { attackOn, rollsOn } from "./roll-cards";
import type { D20Roll, ProcessConfig } from "./rolls";

type Configurable = D20Roll & { configureModifiers(): void };

const d20Class = (): new (formula: string, data: object, options: object) => D20Roll =>
  (CONFIG.Dice as unknown as { D20Roll: never }).D20Roll;

export function d20Of(message: Message5e): D20Roll | undefined {
  const roll = messageKindOf(message) === "usage" ? attackOn(message) : rollsOn(message)[0];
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

/** The roll in text that `rollAgain` gave; undefined for any other. */
export function parseRolledD20(json: string): D20Roll | undefined {
  try {
    const roll = Roll.fromJSON(json);
    return roll instanceof d20Class() && Number.isFinite(roll.total) ? roll : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The data of a roll's card with another roll. It keeps the targets, the audience and the link to its usage card. An
 * attack that was merged into that card gets one of its own, with no link by which it could be merged again.
 */
export function dataInPlaceOf(old: Message5e, roll: string, changes: Changes): Changes {
  const { type, system, speaker, flavor, flags, whisper, blind, sound } = old.toObject();
  const { mergeObject } = foundry.utils;
  const kept =
    messageKindOf(old) === "usage"
      ? mergeObject(attackDataFrom(old), { flags: { [MODULE_ID]: storedFlags(old) ?? {} } })
      : { type, system, flavor, flags: withoutMergedRolls(flags) };
  return mergeObject({ ...kept, speaker, whisper, blind, sound, rolls: [roll] }, changes);
}

const isHindered = (roll: D20Roll, config: ProcessConfig): boolean =>
  !!(config.disadvantage || roll.options.disadvantage);

/** Whether a roll, as its dialog left it, has advantage or has used it to cancel disadvantage. */
export function countsAdvantage(roll: D20Roll, config: ProcessConfig): boolean {
  const { advantageMode } = roll.options;
  return advantageMode === 1 || (!advantageMode && isHindered(roll, config));
}

/** Adds a source of advantage to a roll whose dialog is over. It cancels against disadvantage. */
export function addAdvantage(roll: D20Roll, config: ProcessConfig): void {
  roll.options.advantageMode = isHindered(roll, config) || roll.options.advantageMode === -1 ? 0 : 1;
  (roll as Configurable).configureModifiers();
}

/** The system shows the dialog for initiative first, and only then finds that there is nothing to roll. */
export function wouldRollInitiative(actor: Actor5e): boolean {
  if (!game.combat) return game.user.isGM;
  const combatants = game.combat.getCombatantsByActor(actor as Actor.Stored);
  return !combatants.length || combatants.some(({ initiative }) => initiative === null);
}
