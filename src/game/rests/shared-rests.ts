// Who has shared in the rests that last moved the clock. Players rest one after the other, each from their own sheet,
// and mean the same hours.
import * as s from "../../foundry/schema";

/** Rests of one kind, back to back. A creature is listed once for each that it has taken. */
export const stretchSchema = s.object({
  type: s.string(),
  minutes: s.number(),
  end: s.number(),
  rested: s.list(s.string()),
  /** The start of the latest rest before which something else had moved the clock. */
  movedAt: s.optional(s.number()),
});

export type Stretch = s.Infer<typeof stretchSchema>;
export type TakenRest = Omit<Stretch, "end" | "movedAt">;

/** How far someone else may move the clock before a stretch is over: its own length, within these. */
const GRACE_MINUTES = { least: 10, most: 60 };

/** One player may run this far ahead of the others. Nobody takes two nights before the next has had one. */
const MOST_AHEAD = { rests: 24, minutes: 4 * 60 };

const takenBy = ({ rested }: Stretch, uuid: string): number => rested.filter((other) => other === uuid).length;

const restsIn = (stretch: Stretch): number => Math.max(1, ...stretch.rested.map((uuid) => takenBy(stretch, uuid)));

function goesOn(stretch: Stretch, { type, rested }: TakenRest, now: number): boolean {
  const grace = Math.min(GRACE_MINUTES.most, Math.max(GRACE_MINUTES.least, restsIn(stretch) * stretch.minutes));
  const since = now - stretch.end;
  return stretch.type === type && rested.length > 0 && since >= 0 && since < grace * 60;
}

/** Whether the clock has moved for this rest already. */
export const joins = (stretch: Stretch, rest: TakenRest, now: number): boolean =>
  goesOn(stretch, rest, now) &&
  stretch.minutes >= rest.minutes &&
  rest.rested.every((uuid) => takenBy(stretch, uuid) < restsIn(stretch));

/** The stretch once a rest that joined none has moved the clock from `start` to `end`. */
export function withRest(stretch: Stretch, rest: TakenRest, start: number, end: number): Stretch {
  const count = restsIn(stretch) + 1;
  const mayGrow = count <= MOST_AHEAD.rests && count * rest.minutes <= MOST_AHEAD.minutes;
  const grows = mayGrow && goesOn(stretch, rest, start) && stretch.minutes === rest.minutes;
  return { ...rest, end, rested: grows ? [...stretch.rested, ...rest.rested] : rest.rested };
}
