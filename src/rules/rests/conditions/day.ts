// Tracks the time between long rests. The GM can let the day pass if nothing else advances the clock.
import { Subscription } from "../../../core/events";
import type { Creature } from "../../../dnd5e/documents";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { deskCells } from "../../../game/ui/desk";
import { HOUR, type Planner } from "./plan";

/** The world time at which the creature's last long rest ended. */
const lastRestFlag = new Flag("lastLongRest", s.number());

/** Records when a long rest ends, and returns how many hours too soon that is. */
export function hoursShortOfADay(
  { sleeper, hoursTooSoon, change }: Planner,
  hours = 24,
  passesByDefault = false,
): number {
  change(({ updateData }, end) => (updateData[lastRestFlag.path] = end));
  return hoursTooSoon(lastRestFlag.get(sleeper), hours, passesByDefault);
}

function describeLastRest(actor: Creature): string {
  const hours = Math.floor((game.time.worldTime - (lastRestFlag.get(actor) ?? Infinity)) / HOUR);
  if (hours <= 0) return t(hours ? "rest.last.none" : "rest.last.justNow");
  const times = new Intl.RelativeTimeFormat(game.i18n.lang);
  return hours < 48 ? times.format(-hours, "hour") : times.format(-Math.floor(hours / 24), "day");
}

export const lastRestOnDesk = new Subscription((on) =>
  on(deskCells, (actor, add) => {
    const label = t("rest.last.column");
    add({ id: "lastLongRest", kind: "text", label, column: label, value: describeLastRest(actor) });
  }),
);
