// The exact odds of a damage formula under the dice rules. Plain values in and out.

/** A sum of plain dice and a number. A negative count is subtracted. */
export interface Damage {
  dice: { count: number; faces: number }[];
  flat: number;
}

export interface DiceRules {
  /** How a critical hit is worked out; undefined for a normal hit. */
  critical?: "book" | "roll-plus-max" | "double-total" | "double-dice";
  explode: boolean;
}

/** Chances by total. */
export type Odds = Map<number, number>;

/** Runs of explosions less likely than this are left out. */
const NEGLIGIBLE = 1e-10;

function dieOdds(faces: number, explode: boolean): Odds {
  const odds: Odds = new Map();
  const explodes = explode && faces > 1;
  for (let base = 0, chance = 1 / faces; chance > NEGLIGIBLE; base += faces, chance /= faces) {
    for (let face = 1; face <= faces - Number(explodes); face++) odds.set(base + face, chance);
    if (!explodes) break;
  }
  return odds;
}

function combine(a: Odds, b: Odds, total: (x: number, y: number) => number): Odds {
  const odds: Odds = new Map();
  for (const [x, p] of a) {
    for (const [y, q] of b) if (p * q > NEGLIGIBLE ** 1.5) odds.set(total(x, y), (odds.get(total(x, y)) ?? 0) + p * q);
  }
  return odds;
}

export function oddsOf({ dice, flat }: Damage, { critical, explode }: DiceRules): Odds {
  const factor = critical === "double-total" || critical === "double-dice" ? 2 : 1;
  const maximum =
    critical === "roll-plus-max" ? dice.reduce((sum, { count, faces }) => sum + Math.max(count, 0) * faces, 0) : 0;
  let odds: Odds = new Map([[maximum + flat * (critical === "double-total" ? 2 : 1), 1]]);
  for (const { count, faces } of dice) {
    const die = dieOdds(faces, explode && count > 0);
    const rolled = Math.abs(count) * (critical === "book" ? 2 : 1);
    for (let index = 0; index < rolled; index++)
      odds = combine(odds, die, (sum, face) => sum + Math.sign(count) * factor * face);
  }
  // Damage is never less than nothing.
  return combine(odds, new Map([[0, 1]]), (total) => Math.max(total, 0));
}

export const meanOf = (odds: Odds): number => [...odds].reduce((sum, [total, chance]) => sum + total * chance, 0);

/** The total that all but this share of rolls stay at or below. */
export function reachOf(odds: Odds, share: number): number {
  let beyond = 0;
  return [...odds.keys()].sort((a, b) => b - a).find((total) => (beyond += odds.get(total) ?? 0) > share) ?? 0;
}
