// Day 0 of a cycle is the new moon.

const PHASES = [
  "new",
  "waxingCrescent",
  "firstQuarter",
  "waxingGibbous",
  "full",
  "waningGibbous",
  "thirdQuarter",
  "waningCrescent",
] as const;

export const dayOfCycle = (day: number, cycle: number): number => ((day % cycle) + cycle) % cycle;

/** The moon gives light strictly between the first and the third quarter. */
export const givesLight = (day: number, cycle: number): boolean => 4 * day > cycle && 4 * day < 3 * cycle;

export function phaseOf(day: number, cycle: number): (typeof PHASES)[number] {
  const quarters = (4 * day) / cycle;
  return PHASES[2 * Math.floor(quarters) + (Number.isInteger(quarters) ? 0 : 1)] ?? "new";
}

/** Returns an SVG path for the lit part of a unit disc: along one edge, then back along the terminator. */
export function litPath(day: number, cycle: number): string {
  const across = Math.cos((2 * Math.PI * day) / cycle);
  const waxing = 2 * day <= cycle;
  const bulgesRight = waxing === across > 0;
  return `M0 -1A1 1 0 0 ${Number(waxing)} 0 1A${Math.abs(across).toFixed(3)} 1 0 0 ${Number(!bulgesRight)} 0 -1Z`;
}
