/** A rapid rite is one check by the caster. In a communal one, the party's checks set the DC of the GM's d20. */
export type RiteKind = "rapid" | "communal" | "guaranteed";

/** With `full`, the spell restores all hit points instead of 1. */
export const SPELLS = {
  revivify: { kind: "rapid", full: false },
  "raise-dead": { kind: "communal", full: false },
  reincarnate: { kind: "communal", full: true },
  resurrection: { kind: "communal", full: true },
  "wish-copy": { kind: "communal", full: true },
  "true-resurrection": { kind: "guaranteed", full: true },
  "divine-intervention": { kind: "guaranteed", full: true },
  wish: { kind: "guaranteed", full: true },
} as const satisfies Record<string, { kind: RiteKind; full: boolean }>;

export type RiteSpell = keyof typeof SPELLS;

export const isSpell = (id: unknown): id is RiteSpell => typeof id === "string" && Object.hasOwn(SPELLS, id);

export const DEFAULT_ODDS = { baseDC: 10, perReturn: 1, perSuccess: 3, perFailure: 1 };

type RiteOdds = typeof DEFAULT_ODDS;

/** Returns what a contribution adds to the DC, which is 0 until it is rolled. */
export function shiftOf(passed: boolean | undefined, { perSuccess, perFailure }: RiteOdds): number {
  if (passed === undefined) return 0;
  return passed ? -perSuccess : perFailure;
}

export const riteDC = (returns: number, contributions: (boolean | undefined)[] = [], odds = DEFAULT_ODDS): number =>
  contributions.reduce((dc, passed) => dc + shiftOf(passed, odds), odds.baseDC + returns * odds.perReturn);

/** Returns the chance, in percent, that a plain d20 meets a DC. */
export const chanceOf = (dc: number): number => 5 * Math.min(20, Math.max(0, 21 - dc));
