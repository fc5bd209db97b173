import type { Dice } from "../../foundry/formula";

function amountOf({ modifiers }: Dice, name: RegExp): number | undefined {
  const modifier = modifiers.find((text) => name.test(text.replace(/[\d<>=]+$/, "")));
  return modifier === undefined ? undefined : Number(/\d+/.exec(modifier)?.[0] ?? 1);
}

/** Returns how many of the dice are kept, and whether those are the highest. */
function kept(dice: Dice): { count: number; highest: boolean } {
  const keep = amountOf(dice, /^k[hl]?$/);
  const drop = amountOf(dice, /^d[hl]?$/);
  const count = Math.max(0, Math.min(keep ?? dice.count, dice.count - (drop ?? 0)));
  return { count, highest: amountOf(dice, /^(kl|dh)$/) === undefined };
}

const countsFaces = (dice: Dice): boolean => amountOf(dice, /^(cs|cf|even|odd)$/) !== undefined;

function worthOf(dice: Dice, face: number): number {
  return Math.min(Math.max(face, amountOf(dice, /^min$/) ?? 0), amountOf(dice, /^max$/) ?? Infinity);
}

/** Returns the highest total that the dice can give without exploding. */
export function maximumOf(dice: Dice): number {
  return kept(dice).count * (countsFaces(dice) ? 1 : worthOf(dice, dice.faces));
}

/** Returns the probability of each face, from 1 up, after rerolls. */
function faceChances({ faces, modifiers }: Dice): number[] {
  const all = Array.from({ length: faces }, (_, index) => index + 1);
  const match = modifiers.map((text) => /^(rr?)(?:\d*([<>=]+))?(\d*)$/.exec(text)).find(Boolean);
  if (!match) return all.map(() => 1 / faces);
  const [, name, comparison = "=", digits] = match;
  const target = Number(digits || 1);
  const rerolled = (face: number): boolean => comparison.includes(face === target ? "=" : face < target ? "<" : ">");
  const share = all.filter(rerolled).length / faces;
  if (name === "rr" && share < 1) return all.map((face) => (rerolled(face) ? 0 : 1 / faces / (1 - share)));
  return all.map((face) => (Number(!rerolled(face)) + share) / faces);
}

/** Returns the expected number of dice, capped at `limit`, that pass a test which each passes with `chance`. */
function expectedPasses(count: number, chance: number, limit: number): number {
  if (limit >= count) return count * chance;
  let sum = 0;
  let ways = 1;
  for (let passes = 0; passes <= count; passes++) {
    sum += Math.min(passes, limit) * ways * chance ** passes * (1 - chance) ** (count - passes);
    ways *= (count - passes) / (passes + 1);
  }
  return sum;
}

/** Returns the mean of the dice without exploding. */
export function averageOf(dice: Dice): number {
  const { count, highest } = kept(dice);
  if (countsFaces(dice)) return count / 2;
  const chances = faceChances(dice);
  let total = 0;
  let atLeast = 1;
  // Each step from one face to the next counts once for every kept die that shows at least that face.
  for (const [index, chance] of chances.entries()) {
    const step = worthOf(dice, index + 1) - (index ? worthOf(dice, index) : 0);
    const reaching = highest
      ? expectedPasses(dice.count, atLeast, count)
      : count - expectedPasses(dice.count, 1 - atLeast, count);
    total += step * reaching;
    atLeast = Math.max(0, atLeast - chance);
  }
  return Number(total.toFixed(8));
}

const REROLL_LOW = /^r(?:=?1?|<=(\d+)|<(\d+))$/;

/** Returns the highest face that a modifier rerolls once, if it is a reroll of low faces. */
function rerolledUpTo(modifier: string): number | undefined {
  const [match, atMost, under] = REROLL_LOW.exec(modifier) ?? [];
  return match ? Number(atMost ?? (under ? Number(under) - 1 : 1)) : undefined;
}

/**
 * Returns the modifiers that reroll faces up to `reroll` once, and then count no die as less than `floor`. Foundry
 * applies modifiers from left to right. With 0, the dice keep their own reroll or minimum.
 */
export function modifiersWith({ faces, modifiers }: Dice, reroll: number, floor: number): string[] {
  const rerolled = Math.max(reroll, ...modifiers.map((text) => rerolledUpTo(text) ?? 0));
  const least = Math.min(faces, Math.max(floor, ...modifiers.map((text) => Number(/^min(\d+)$/.exec(text)?.[1] ?? 0))));
  const others = modifiers
    .filter((text) => rerolledUpTo(text) === undefined && !text.startsWith("min"))
    // Foundry would read "xmin3" as one modifier.
    .map((text) => (/^xo?$/.test(text) ? text + faces : /^(k[hl]?|d[hl]?|rr)$/.test(text) ? `${text}1` : text));
  return [...(rerolled ? [`r<=${rerolled}`] : []), ...others, ...(least > 1 ? [`min${least}`] : [])];
}
