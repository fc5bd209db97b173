import type { Dice } from "../../foundry/formula";

export type Odds = Map<number, number>;

/** Chains of explosions that are less likely than this are left out. */
const NEGLIGIBLE = 1e-10;

export const constantOdds = (total: number): Odds => new Map([[total, 1]]);

export function combine(a: Odds, b: Odds, total: (x: number, y: number) => number): Odds {
  const odds: Odds = new Map();
  for (const [x, p] of a) {
    for (const [y, q] of b) if (p * q > NEGLIGIBLE ** 1.5) odds.set(total(x, y), (odds.get(total(x, y)) ?? 0) + p * q);
  }
  return odds;
}

export const mapTotals = (odds: Odds, change: (total: number) => number): Odds =>
  combine(odds, constantOdds(0), change);

/** `explosions` is the number of extra dice that one die can add. */
function dieOdds(faces: number, explosions: number): Odds {
  const odds: Odds = new Map();
  for (let run = 0; faces ** -run > NEGLIGIBLE; run++) {
    const explodes = run < explosions && faces > 1;
    for (let face = 1; face <= faces - Number(explodes); face++) odds.set(run * faces + face, faces ** -(run + 1));
    if (!explodes) break;
  }
  return odds;
}

const EXPLOSIONS: Record<string, number | undefined> = { "": 0, x: Infinity, xo: 1 };

/** Returns undefined for dice with any modifier other than a plain explosion. */
export function diceOdds({ count, faces, modifiers }: Dice): Odds | undefined {
  const explosions = EXPLOSIONS[modifiers.join("")];
  if (explosions === undefined) return undefined;
  const die = dieOdds(faces, explosions);
  let odds = constantOdds(0);
  for (let index = 0; index < count; index++) odds = combine(odds, die, (sum, face) => sum + face);
  return odds;
}

export const meanOf = (odds: Odds): number => [...odds].reduce((sum, [total, chance]) => sum + total * chance, 0);

/** Returns the highest total once this fraction of the highest rolls is left out. */
export function upperBoundOf(odds: Odds, share: number): number {
  let beyond = 0;
  return [...odds.keys()].sort((a, b) => b - a).find((total) => (beyond += odds.get(total) ?? 0) > share) ?? 0;
}
