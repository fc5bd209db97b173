const FEET = { feet: 1, metres: 10 / 3, kilometres: 10_000 / 3, miles: 5280, yards: 3, squares: 5 };

type Unit = keyof typeof FEET;

const NAMES: [Unit, RegExp][] = [
  ["feet", /^(ft|feet|foot|')$/],
  ["metres", /^(m|met(er|re)s?)$/],
  ["kilometres", /^(km|kilomet(er|re)s?)$/],
  ["miles", /^(mi|miles?)$/],
  ["yards", /^(yds?|yards?)$/],
  ["squares", /^(sq|squares?|hex|hexes)$/],
];

/** These are unit names in some other languages, without accents. */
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

/** Converts a length from dnd5e's data, where no unit means feet. Like dnd5e, it counts 1.5 meters as 5 feet. */
export const toFeet = (length: number, units: string | null | undefined): number =>
  length && length * FEET[unitIn(NAMES, units) ?? "feet"];

export interface Scale {
  feetPerUnit: number;
  /** The unit that was guessed, if the label was not a known English one. */
  assumed?: Unit;
}

/** A scene's units are free text. If they are not recognized, they are guessed from the size of a grid space. */
export function scaleOf({ distance, units }: { distance: number; units: string }): Scale {
  const known = unitIn(NAMES, units);
  if (known) return { feetPerUnit: FEET[known] };
  const isMultipleOf = (step: number): boolean => Number.isInteger(distance / step);
  if (!units.trim() && isMultipleOf(5)) return { feetPerUnit: FEET.feet };
  const bySize = isMultipleOf(5) ? "feet" : isMultipleOf(1.5) ? "metres" : "squares";
  const assumed = unitIn(FOREIGN_NAMES, units) ?? bySize;
  return { assumed, feetPerUnit: assumed === "squares" ? FEET.squares / distance : FEET[assumed] };
}
