// Subclasses of the ruler and the token ruler that let a rule change the distances on their labels.

interface Point {
  x: number;
  y: number;
}

interface Waypoint extends Point {
  elevation: number;
  previous?: Waypoint | null;
  /** On a token's ruler, x and y are the token's top left corner. */
  center?: Point;
  /** True for a step between two waypoints of a token's path. */
  intermediate?: boolean;
  measurement?: { distance: number; cost?: number };
}

interface LabelValue {
  total: string;
  delta?: string;
}

type Label = { distance?: LabelValue; cost?: LabelValue } | undefined;

type RulerClass = new (...args: never[]) => { _getWaypointLabelContext(waypoint: Waypoint, state: object): Label };

export type SegmentLength = (floor: number, height: number) => number;

/** Foundry 14's types only allow measuring with one specific grid class, although all of them take the same points. */
export type AnyGrid = foundry.grid.SquareGrid;

function pathTo(end: Waypoint): Waypoint[] {
  const path = [end];
  for (let point = end.previous; point; point = point.previous) if (!point.intermediate) path.unshift(point);
  return path;
}

function segmentLengths(path: Waypoint[], length: SegmentLength): number[] {
  // The path is measured as a whole, because alternating diagonals carry over from one segment to the next.
  const floor = (canvas.grid as AnyGrid | null)?.measurePath(
    path.map((point) => ({ x: (point.center ?? point).x, y: (point.center ?? point).y })),
    {},
  );
  const climb = (index: number): number => Math.abs((path[index + 1]?.elevation ?? 0) - (path[index]?.elevation ?? 0));
  return floor?.segments.map(({ distance }, index) => length(distance, climb(index))) ?? [];
}

function rewriteLabel(value: LabelValue | undefined, segments: number[], factor: number): void {
  if (!value || !Number.isFinite(factor)) return;
  const format = (value: number): string => (Math.round(value * factor * 100) / 100).toLocaleString(game.i18n.lang);
  value.total = format(segments.reduce((sum, segment) => sum + segment, 0));
  if (value.delta) value.delta = `+${format(segments.at(-1) ?? 0)}`;
}

/** The labels are unchanged on level ground, and while `getLength` returns undefined. */
export function extendRulers(getLength: () => SegmentLength | undefined): void {
  for (const config of [CONFIG.Canvas, CONFIG.Token] as unknown as { rulerClass?: RulerClass }[]) {
    if (!config.rulerClass) continue;
    config.rulerClass = class extends config.rulerClass {
      override _getWaypointLabelContext(waypoint: Waypoint, state: object): Label {
        const [label, length] = [super._getWaypointLabelContext(waypoint, state), getLength()];
        const path = label && length ? pathTo(waypoint) : [];
        if (!label || !length || path.every(({ elevation }) => elevation === waypoint.elevation)) return label;
        const { distance = 0, cost = distance } = waypoint.measurement ?? {};
        const segments = segmentLengths(path, length);
        rewriteLabel(label.distance, segments, 1);
        // The extra cost of difficult terrain is kept in proportion.
        rewriteLabel(label.cost, segments, cost / distance);
        return label;
      }
    };
  }
}
