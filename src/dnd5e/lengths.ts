// Lengths in feet. The system counts 1.5 metres as 5 feet.

const FEET = { feet: 1, metres: 10 / 3, kilometres: 10_000 / 3, miles: 5280, yards: 3, squares: 5 };

type Unit = keyof typeof FEET;

/** The system's own keys, and their English names. */
const NAMES: [Unit, RegExp][] = [
  ["feet", /^(ft|feet|foot|')$/],
  ["metres", /^(m|met(er|re)s?)$/],
  ["kilometres", /^(km|kilomet(er|re)s?)$/],
  ["miles", /^(mi|miles?)$/],
  ["yards", /^(yds?|yards?)$/],
  ["squares", /^(sq|squares?|hex|hexes)$/],
];

/** How some other languages write them, without accents. */
const FOREIGN_NAMES: [Unit, RegExp][] = [
  ["kilometres", /^(kil|quil|chil|км|кил|公里)/],
  ["metres", /^(met|mtr?s?$|м$|метр|μετρ|米|メートル|미터)/],
  ["miles", /^(mil|meil|migl|мил)/],
  ["feet", /^(pie|pes?$|fuss|fuß|voet|fot$|stop|фут|фт|英尺|尺|フィート|피트)/],
];

function unitIn(names: [Unit, RegExp][], label: string | null | undefined): Unit | undefined {
  const name = (label ?? "")
    .normalize("NFD")
    .replaceAll(/[\u0300-\u036f.]/g, "")
    .normalize()
    .toLowerCase()
    .trim();
  return names.find(([, pattern]) => pattern.test(name))?.[0];
}

/** For the system's own data, in which a length with no units is in feet. */
export const toFeet = (length: number, units: string | null | undefined): number =>
  length && length * FEET[unitIn(NAMES, units) ?? "feet"];

export interface Scale {
  feetPerUnit: number;
  /** What the units were taken for, where their label does not settle it. */
  assumed?: Unit;
}

/** A scene's units are free text. Where that says nothing, the size of a grid space tells which they are. */
export function scaleOf({ distance, units }: { distance: number; units: string }): Scale {
  const known = unitIn(NAMES, units);
  if (known) return { feetPerUnit: FEET[known] };
  const isMultipleOf = (step: number): boolean => Number.isInteger(distance / step);
  if (!units.trim() && isMultipleOf(5)) return { feetPerUnit: FEET.feet };
  const bySize = isMultipleOf(5) ? "feet" : isMultipleOf(1.5) ? "metres" : "squares";
  const assumed = unitIn(FOREIGN_NAMES, units) ?? bySize;
  return { assumed, feetPerUnit: assumed === "squares" ? FEET.squares / distance : FEET[assumed] };
}
