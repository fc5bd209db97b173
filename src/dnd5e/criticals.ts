// Taking the arithmetic of a critical hit away from the system, whose own differs between 5.3 and 6.
import type { CriticalOptions, DamageRoll, ProcessConfig, RollConfig } from "./rolls";

/** What only a critical hit adds to one damage roll: more of its first die, and a formula. */
export interface CriticalExtras {
  dice: number;
  formula: string;
}

declare module "./rolls" {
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

export const criticalExtrasOf = (roll: DamageRoll): CriticalExtras =>
  roll.options.criticalExtras ?? { dice: 0, formula: "" };
