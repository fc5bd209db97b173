// Players rest one after another from their own sheets, but they mean the same hours. This works out whether a rest
// shares the time of the rests before it.
import * as s from "../../foundry/schema";

/** A series is a number of consecutive rests of one type. A creature is listed once for each rest that it took. */
export const restSeriesSchema = s.object({
  type: s.string(),
  minutes: s.number(),
  end: s.number(),
  rested: s.list(s.string()),
  /** The start of the latest rest before which something else had advanced the clock. */
  movedAt: s.optional(s.number()),
});

export type RestSeries = s.Infer<typeof restSeriesSchema>;
export type TakenRest = Omit<RestSeries, "end" | "movedAt">;

/** A series ends once the clock has been advanced by the series' own length, within these limits. */
const GRACE_MINUTES = { least: 10, most: 60 };

/** One player may be this far ahead of the others. Nobody takes two nights before the next player has had one. */
const MOST_AHEAD = { rests: 24, minutes: 4 * 60 };

const takenBy = ({ rested }: RestSeries, uuid: string): number => rested.filter((other) => other === uuid).length;

const restsIn = (series: RestSeries): number => Math.max(1, ...series.rested.map((uuid) => takenBy(series, uuid)));

function continues(series: RestSeries, { type, rested }: TakenRest, now: number): boolean {
  const grace = Math.min(GRACE_MINUTES.most, Math.max(GRACE_MINUTES.least, restsIn(series) * series.minutes));
  const since = now - series.end;
  return series.type === type && rested.length > 0 && since >= 0 && since < grace * 60;
}

/** Returns true if the clock has already been advanced for this rest. */
export const joinsSeries = (series: RestSeries, rest: TakenRest, now: number): boolean =>
  continues(series, rest, now) &&
  series.minutes >= rest.minutes &&
  rest.rested.every((uuid) => takenBy(series, uuid) < restsIn(series));

/** Returns the series after a rest that did not join it has advanced the clock from `start` to `end`. */
export function withRest(series: RestSeries, rest: TakenRest, start: number, end: number): RestSeries {
  const count = restsIn(series) + 1;
  const mayGrow = count <= MOST_AHEAD.rests && count * rest.minutes <= MOST_AHEAD.minutes;
  const grows = mayGrow && continues(series, rest, start) && series.minutes === rest.minutes;
  return { ...rest, end, rested: grows ? [...series.rested, ...rest.rested] : rest.rested };
}
