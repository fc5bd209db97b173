/** The system counts 1.5 metres as 5 feet. A scene's units are free text, and unknown ones are taken for feet. */
const FEET: [RegExp, number][] = [
  [/^(m|met(er|re)s?)$/, 10 / 3],
  [/^(km|kilomet(er|re)s?)$/, 10_000 / 3],
  [/^(mi|miles?)$/, 5280],
  [/^(yds?|yards?)$/, 3],
  [/^(sq|squares?|hex|hexes)$/, 5],
];

export function toFeet(length: number, units: string | null | undefined): number {
  const name = (units ?? "").toLowerCase().replaceAll(".", "").trim();
  return length * (FEET.find(([pattern]) => pattern.test(name))?.[1] ?? 1);
}
