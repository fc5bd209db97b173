// Taking the arithmetic of a critical hit away from the system, whose own differs between 5.3 and 6.
import type { Term } from "../foundry/formula";
import { read } from "../foundry/lookup";
import type { CriticalOptions, DamageRoll, DialogConfig, ProcessConfig, RollConfig, RollDialog } from "./rolls";

/** What only a critical hit adds to one damage roll: more of its first die, and a formula. */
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

/** Makes the system build this roll as a normal one even on a critical. A roll's own options beat the settings. */
export function suppressSystemCritical(config: ProcessConfig, roll: RollConfig): void {
  const options = (roll.options ??= {});
  const { bonusDice, bonusDamage } = { ...config.critical, ...options.critical };
  options.criticalExtras ??= { dice: Number(bonusDice) || 0, formula: bonusDamage ?? "" };
  options.critical = { ...options.critical, ...NO_CRITICAL };
}

/** Undefined for a roll whose critical is still the system's own. */
export const criticalExtrasOf = (roll: DamageRoll): CriticalExtras | undefined => roll.options.criticalExtras;

/** Gives a damage roll's dialog its Critical Hit button, whatever the activity says. */
export function allowCritical(config: ProcessConfig): void {
  config.critical = { ...config.critical, allow: true };
}

/** Makes a damage roll critical, unless the roller chooses otherwise in its dialog. */
export function suggestCritical(config: ProcessConfig, dialog: DialogConfig): void {
  allowCritical(config);
  config.isCritical = true;
  // Midi-QOL has the last word on the rolls that it asks for.
  if (config.midiOptions) config.midiOptions.isCritical = true;
  dialog.options = { ...dialog.options, defaultButton: "critical" };
}

/** A dialog makes its rolls when it opens, and again only when something in it changes. */
export function rebuildDamageDialogs(): void {
  const DamageDialog = read(CONFIG.Dice, "DamageRoll.DefaultConfigurationDialog") as new () => RollDialog;
  for (const app of foundry.applications.instances.values()) {
    if (app.rendered && app instanceof DamageDialog) app.rebuild();
  }
}

/** A formula's terms as the system would have made them part of this roll, which on its own critical means doubled. */
export function termsAsPartOf(roll: DamageRoll, formula: string): Term[] {
  const SystemRoll = read(CONFIG.Dice, "DamageRoll") as new (formula: string, data: object, options: object) => Roll;
  const critical = { ...roll.options.critical, bonusDice: 0, bonusDamage: "" };
  return new SystemRoll(formula, {}, { critical, isCritical: roll.isCritical }).terms;
}
