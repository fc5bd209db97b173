const AC_SPAN = 4;
const HIT_POINT_BOUNDS = [0, 10, 25, 50, 80, 120, 170, 230, 300, 400];
const HIT_POINT_SPAN = 200;

// The ranges have fixed bounds, so that the middle of a range does not reveal the real value.

export function armorRange(ac: number): [number, number] {
  const low = Math.floor(ac / AC_SPAN) * AC_SPAN;
  return [low, low + AC_SPAN - 1];
}

export function hitPointRange(hp: number): [number, number] {
  const high =
    HIT_POINT_BOUNDS.find((bound) => bound > 0 && bound >= hp) ?? Math.ceil(hp / HIT_POINT_SPAN) * HIT_POINT_SPAN;
  const below = HIT_POINT_BOUNDS[HIT_POINT_BOUNDS.indexOf(high) - 1] ?? high - HIT_POINT_SPAN;
  return [Math.min(hp, below + 1), high];
}
