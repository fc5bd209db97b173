// Whether water is at hand, and who has gone without.
import type { Consequence } from "../../../core/consequences/consequence";
import type { Creature } from "../../../dnd5e/documents";
import { DEHYDRATION } from "../../../dnd5e/rests";
import { formsOf } from "../../../dnd5e/transformation";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { setStatus } from "../../../game/actions";

/** `day` is the last one that has been drunk for, and `since` the world time at which the going became dry. */
export const dryGoing = new WorldSetting(
  "dryGoing",
  s.object({ dry: s.boolean(), day: s.number(), since: s.optional(s.number()) }),
  {
    dry: false,
    day: 0,
  },
);

/** Thirst is the system's own condition, so every way of resting heeds it, and the GM can lift it from the sheet. */
export const isThirsty = (actor: Creature): boolean => formsOf(actor).some(({ statuses }) => statuses.has(DEHYDRATION));

export function setThirsty(consequence: Consequence, actor: Creature, thirsty: boolean): void {
  setStatus(consequence, actor, DEHYDRATION, thirsty);
}
