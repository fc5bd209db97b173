// The kinds of rite and their arithmetic.

export type Kind = "rapid" | "communal" | "guaranteed";

/** `full`: the spell gives back every hit point, not just one. */
export const SPELLS = {
  revivify: { kind: "rapid", full: false },
  "raise-dead": { kind: "communal", full: false },
  reincarnate: { kind: "communal", full: true },
  resurrection: { kind: "communal", full: true },
  "wish-copy": { kind: "communal", full: true },
  "true-resurrection": { kind: "guaranteed", full: true },
  "divine-intervention": { kind: "guaranteed", full: true },
  wish: { kind: "guaranteed", full: true },
} as const satisfies Record<string, { kind: Kind; full: boolean }>;

export type Spell = keyof typeof SPELLS;

export const isSpell = (id: unknown): id is Spell => typeof id === "string" && Object.hasOwn(SPELLS, id);

export const USUAL_ODDS = { baseDC: 10, perReturn: 1, perSuccess: 3, perFailure: 1 };

type Odds = typeof USUAL_ODDS;

/** What a contribution adds to the DC; nothing until it is rolled. */
export function shiftOf(passed: boolean | undefined, { perSuccess, perFailure }: Odds): number {
  if (passed === undefined) return 0;
  return passed ? -perSuccess : perFailure;
}

export const riteDC = (returns: number, contributions: (boolean | undefined)[] = [], odds = USUAL_ODDS): number =>
  contributions.reduce((dc, passed) => dc + shiftOf(passed, odds), odds.baseDC + returns * odds.perReturn);

/** The chance, in percent, that a bare d20 meets a DC. */
export const chanceOf = (dc: number): number => 5 * Math.min(20, Math.max(0, 21 - dc));
