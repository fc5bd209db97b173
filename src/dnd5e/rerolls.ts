// Rerolls a posted d20 test, which dnd5e has no API for, and changes a test that is about to be rolled.
import { parseJSON, storedFlags } from "../foundry/flags";
import { read } from "../foundry/lookup";
import { type Changes, MODULE_ID } from "../foundry/module";
import type { Actor5e, Message5e } from "./documents";
import { RSR_ROLLS, withoutMergedRolls } from "./merging";
import { attackDataFrom, messageKindOf } from "./messages";
import { attackOn, rollsOn } from "./roll-cards";
import { resultBefore } from "./roll-results";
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

/** Rolls the same test again, without what rules made of its result. */
export async function rollAgain(first: D20Roll): Promise<D20Roll> {
  const old = resultBefore(first, 0);
  // With `configured: false`, advantage is not applied twice.
  const roll = new (d20Class())(old.formula, old.data, { ...foundry.utils.deepClone(old.options), configured: false });
  await roll.evaluate();
  return roll;
}

/** Returns the update data that replaces a card's d20 test. */
export function changesForD20(card: Message5e, roll: D20Roll): Changes {
  const old = d20Of(card);
  const rolls = rollsOn(card).map((each) => JSON.stringify(each === old ? roll : each));
  return read(card, `${RSR_ROLLS}.length`) ? { [RSR_ROLLS]: rolls.map(parseJSON) } : { rolls };
}

/** Parses an evaluated d20 test, and returns undefined for anything else. */
export function parseRolledD20(json: string): D20Roll | undefined {
  try {
    const roll = Roll.fromJSON(json);
    return roll instanceof d20Class() && Number.isFinite(roll.total) ? roll : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns a copy of a roll's message data with another roll. It keeps the targets, the visibility and the link to the
 * usage card. An attack that was merged into its usage card gets a separate card without that link.
 */
export function replacementData(old: Message5e, roll: string, changes: Changes): Changes {
  const { type, system, speaker, flavor, flags, whisper, blind, sound } = old.toObject();
  const { mergeObject } = foundry.utils;
  const kept =
    messageKindOf(old) === "usage"
      ? mergeObject(attackDataFrom(old), { flags: { [MODULE_ID]: storedFlags(old) ?? {} } })
      : { type, system, flavor, flags: withoutMergedRolls(flags) };
  return mergeObject({ ...kept, speaker, whisper, blind, sound, rolls: [roll] }, changes);
}

const hasDisadvantage = (roll: D20Roll, config: ProcessConfig): boolean =>
  !!(config.disadvantage || roll.options.disadvantage);

/** Returns true if a configured roll has advantage, or has used it to cancel disadvantage. */
export function countsAdvantage(roll: D20Roll, config: ProcessConfig): boolean {
  const { advantageMode } = roll.options;
  return advantageMode === 1 || (!advantageMode && hasDisadvantage(roll, config));
}

/** Adds advantage to a roll after its dialog has closed. It cancels out with disadvantage. */
export function addAdvantage(roll: D20Roll, config: ProcessConfig): void {
  roll.options.advantageMode = hasDisadvantage(roll, config) || roll.options.advantageMode === -1 ? 0 : 1;
  (roll as Configurable).configureModifiers();
}

/** dnd5e shows the initiative dialog before it checks whether there is anything to roll. */
export function wouldRollInitiative(actor: Actor5e): boolean {
  if (!game.combat) return game.user.isGM;
  const combatants = game.combat.getCombatantsByActor(actor as Actor.Stored);
  return !combatants.length || combatants.some(({ initiative }) => initiative === null);
}
