// Turns off dnd5e's calculation of critical damage, which differs between 5.3 and 6, so that a rule can do it.
import type { Term } from "../foundry/formula";
import { read } from "../foundry/lookup";
import type { CriticalOptions, DamageRoll, DialogConfig, ProcessConfig, RollConfig, RollDialog } from "./rolls";

/** The extra dice and the extra formula that a damage roll only gets on a critical hit. */
export interface CriticalExtras {
  dice: number;
  formula: string;
}

declare module "./rolls" {
  interface ProcessConfig {
    midiOptions?: { isCritical?: boolean };
  }
  interface RollOptions {
    criticalExtras?: CriticalExtras;
  }
}

const NO_CRITICAL: CriticalOptions = {
  multiplier: 1,
  multiplyNumeric: false,
  powerfulCritical: false,
  bonusDamage: "",
  bonusDice: 0,
};

/** Makes dnd5e build this roll as a normal one even on a critical hit. A roll's options override the settings. */
export function suppressSystemCritical(config: ProcessConfig, roll: RollConfig): void {
  const options = (roll.options ??= {});
  const { bonusDice, bonusDamage } = { ...config.critical, ...options.critical };
  options.criticalExtras ??= { dice: Number(bonusDice) || 0, formula: bonusDamage ?? "" };
  options.critical = { ...options.critical, ...NO_CRITICAL };
}

/** Returns undefined unless `suppressSystemCritical` was called for the roll. */
export const criticalExtrasOf = (roll: DamageRoll): CriticalExtras | undefined => roll.options.criticalExtras;

/** Adds the Critical Hit button to a damage dialog, even if the activity does not allow criticals. */
export function allowCritical(config: ProcessConfig): void {
  config.critical = { ...config.critical, allow: true };
}

/** Makes a damage roll critical, unless the user chooses otherwise in its dialog. */
export function suggestCritical(config: ProcessConfig, dialog: DialogConfig): void {
  allowCritical(config);
  config.isCritical = true;
  // Midi-QOL's own option overrides `isCritical` on the rolls that it starts.
  if (config.midiOptions) config.midiOptions.isCritical = true;
  dialog.options = { ...dialog.options, defaultButton: "critical" };
}

/** An open dialog only rebuilds its rolls when one of its inputs changes. */
export function rebuildDamageDialogs(): void {
  const DamageDialog = read(CONFIG.Dice, "DamageRoll.DefaultConfigurationDialog") as new () => RollDialog;
  for (const app of foundry.applications.instances.values()) {
    if (app.rendered && app instanceof DamageDialog) app.rebuild();
  }
}

/** Parses a formula as dnd5e would if it were part of this roll, which doubles it on dnd5e's own critical hit. */
export function termsAsPartOf(roll: DamageRoll, formula: string): Term[] {
  const SystemRoll = read(CONFIG.Dice, "DamageRoll") as new (formula: string, data: object, options: object) => Roll;
  const critical = { ...roll.options.critical, bonusDice: 0, bonusDamage: "" };
  return new SystemRoll(formula, {}, { critical, isCritical: roll.isCritical }).terms;
}
