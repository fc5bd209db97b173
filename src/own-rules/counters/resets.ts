// Returns counters to their start when their turn, fight or rest comes.
import { Consequence } from "../../core/consequences/consequence";
import { Subscription } from "../../core/events";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import type { Creature } from "../../dnd5e/documents";
import { currentFormAt, originalOf } from "../../dnd5e/transformation";
import * as s from "../../foundry/schema";
import { afterExpiry } from "../expiry";
import { PERIODS, type CounterData } from "../format";
import { activeCounters } from "./controls";
import { counterValue, planCounter, startOfCounter } from "./values";

const resetSchema = s.object({ actor: s.string(), period: s.oneOf(...PERIODS), forParty: s.boolean() });

/** A long rest includes a short one. */
function countersToReset(actor: Creature, { period, forParty }: s.Infer<typeof resetSchema>): CounterData[] {
  return activeCounters().filter(
    (counter) =>
      (counter.resets === period || (counter.resets === "short-rest" && period === "long-rest")) &&
      (counter.per !== "party" || (forParty && !!game.users.activeGM)) &&
      counterValue(counter, actor) !== startOfCounter(counter, actor),
  );
}

const resetCounters = defineRequest({
  name: "resetCounters",
  schema: resetSchema,
  worksWithoutGM: true,
  run(data, sender) {
    const actor = requireOwner(sender, currentFormAt(data.actor));
    if (!data.period.endsWith("-rest")) requireGM(sender);
    const consequence = new Consequence(undefined);
    for (const counter of countersToReset(actor, data))
      planCounter(consequence, counter, actor, startOfCounter(counter, actor));
    return consequence.commit();
  },
});

export const counterResets = new Subscription((on) =>
  on(afterExpiry.periodEnded, (actor, period, forParty) => {
    const data = { period, forParty, actor: originalOf(actor).uuid };
    return countersToReset(actor, data).length > 0 && resetCounters(data);
  }),
);
