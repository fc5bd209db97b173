// Subclasses of the measuring ruler and of a token's drag ruler, whose labels a rule can restate.

interface Spot {
  x: number;
  y: number;
}

interface Waypoint extends Spot {
  elevation: number;
  previous?: Waypoint | null;
  /** On a token's ruler, x and y are a corner. */
  center?: Spot;
  /** One of the steps between two waypoints of a token's path. */
  intermediate?: boolean;
  measurement?: { distance: number; cost?: number };
}

interface Figure {
  total: string;
  delta?: string;
}

type Label = { distance?: Figure; cost?: Figure } | undefined;

type RulerClass = new (...args: never[]) => { _getWaypointLabelContext(waypoint: Waypoint, state: object): Label };

/** The length of one leg of a path, in the scene's units. */
export type LegLength = (floor: number, height: number) => number;

/** Foundry 14's types let only a grid of one kind measure a path. Every kind takes the same points. */
export type AnyGrid = foundry.grid.SquareGrid;

function pathTo(end: Waypoint): Waypoint[] {
  const path = [end];
  for (let point = end.previous; point; point = point.previous) if (!point.intermediate) path.unshift(point);
  return path;
}

function legsOf(path: Waypoint[], length: LegLength): number[] {
  // Measured as a whole, since alternating diagonals carry over from leg to leg.
  const floor = (canvas.grid as AnyGrid | null)?.measurePath(
    path.map((point) => ({ x: (point.center ?? point).x, y: (point.center ?? point).y })),
    {},
  );
  const climb = (index: number): number => Math.abs((path[index + 1]?.elevation ?? 0) - (path[index]?.elevation ?? 0));
  return floor?.segments.map(({ distance }, index) => length(distance, climb(index))) ?? [];
}

function restate(figure: Figure | undefined, legs: number[], factor: number): void {
  if (!figure || !Number.isFinite(factor)) return;
  const format = (value: number): string => (Math.round(value * factor * 100) / 100).toLocaleString(game.i18n.lang);
  figure.total = format(legs.reduce((sum, leg) => sum + leg, 0));
  if (figure.delta) figure.delta = `+${format(legs.at(-1) ?? 0)}`;
}

/** Call once, at start-up. While `lengthNow` gives nothing, and on level ground, the labels stay Foundry's. */
export function extendRulers(lengthNow: () => LegLength | undefined): void {
  for (const holder of [CONFIG.Canvas, CONFIG.Token] as unknown as { rulerClass?: RulerClass }[]) {
    if (!holder.rulerClass) continue;
    holder.rulerClass = class extends holder.rulerClass {
      override _getWaypointLabelContext(waypoint: Waypoint, state: object): Label {
        const [label, length] = [super._getWaypointLabelContext(waypoint, state), lengthNow()];
        const path = label && length ? pathTo(waypoint) : [];
        if (!label || !length || path.every(({ elevation }) => elevation === waypoint.elevation)) return label;
        const { distance = 0, cost = distance } = waypoint.measurement ?? {};
        const legs = legsOf(path, length);
        restate(label.distance, legs, 1);
        // Difficult terrain keeps its share.
        restate(label.cost, legs, cost / distance);
        return label;
      }
    };
  }
}
