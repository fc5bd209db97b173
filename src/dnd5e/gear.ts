import { itemsOf, type Actor5e, type Item5e } from "./documents";

declare module "./documents" {
  interface ItemData {
    armor?: { value: number | null; dex: number | null; magicalBonus?: string | null };
    strength?: number | null;
    uses?: { max: number | string; spent: number; autoDestroy?: boolean };
  }
  interface SystemConfig {
    weightUnits: Record<string, { conversion?: number }>;
  }
}

/** A shield does not count as armor here. */
export const isArmor = ({ type, system }: Item5e): boolean =>
  type === "equipment" && ["light", "medium", "heavy"].includes(system.type?.value ?? "");

export const wornArmor = (actor: Actor5e): Item5e[] =>
  itemsOf(actor).filter((item) => isArmor(item) && item.system.equipped);

export const WEIGHT_UNITS = "CONFIG.DND5E.weightUnits";

/** Uses dnd5e's rates, where a kilogram is 2.5 pounds. dnd5e's own `convertWeight` changed its arguments in 6.1. */
export function convertWeight(value: number, from: string, to: string): number {
  const rateOf = (unit: string): number => CONFIG.DND5E.weightUnits[unit]?.conversion ?? 1;
  return Number(((value * rateOf(from)) / rateOf(to)).toFixed(6));
}

export const poundsOf = ({ system: { weight } }: Item5e): number =>
  convertWeight(weight?.value ?? 0, weight?.units ?? "lb", "lb");

/** Returns an item's remaining charges or, if it has none, its quantity. */
export function usesLeft({ system: { uses, quantity = 1 } }: Item5e): number {
  const max = Number(uses?.max);
  return max && quantity && !(max === 1 && uses?.autoDestroy) ? max - (uses?.spent ?? 0) : quantity;
}
