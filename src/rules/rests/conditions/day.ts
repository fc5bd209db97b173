// The day between one long rest and the next, which the GM can let pass where nobody else moves the clock.
import { Flag } from "../../../foundry/flags";
import type { Planner } from "./plan";
import * as s from "../../../foundry/schema";

const HOURS_BETWEEN = 24;

/** The world time at which the creature's last long rest ended. */
const lastRestFlag = new Flag("lastLongRest", s.number());

/** Records a long rest's end. Returns the whole hours by which that comes less than a day after the last. */
export function hoursShortOfADay({ sleeper, hoursTooSoon, change }: Planner): number {
  change(({ updateData }, end) => (updateData[lastRestFlag.path] = end));
  return hoursTooSoon(lastRestFlag.get(sleeper), HOURS_BETWEEN);
}
