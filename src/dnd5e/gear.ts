// Armor and weights, as the system's items describe them.
import { itemsOf, type Actor5e, type Item5e } from "./documents";

declare module "./documents" {
  interface ItemData {
    armor?: { value: number | null; dex: number | null; magicalBonus?: string | null };
    strength?: number | null;
    uses?: { max: number | string; spent: number; autoDestroy?: boolean };
  }
  interface SystemApi {
    utils: { convertWeight(value: number, from: string, to: string, options?: { strict: boolean }): number };
  }
}

/** Shields are not. */
export const isArmor = ({ type, system }: Item5e): boolean =>
  type === "equipment" && ["light", "medium", "heavy"].includes(system.type?.value ?? "");

export const wornArmor = (actor: Actor5e): Item5e[] =>
  itemsOf(actor).filter((item) => isArmor(item) && item.system.equipped);

/** The weight of one, by the system's own rates: a kilogram is 2.5 pounds. */
export function poundsOf({ system: { weight } }: Item5e): number {
  const pounds = dnd5e.utils.convertWeight(weight?.value ?? 0, weight?.units ?? "lb", "lb", { strict: false });
  return Number(pounds.toFixed(6));
}
