import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, enqueue, requireOwner } from "../../../core/requests";
import { timeOfDay } from "../../../dnd5e/daylight";
import { type Creature, creatureAt, itemOf, itemsOf } from "../../../dnd5e/documents";
import { isStarved } from "../../../dnd5e/rests";
import { isSameCreature } from "../../../dnd5e/transformation";
import { ownerIds } from "../../../foundry/messages";
import { refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { exhaustionOf } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import { isLongRest } from "../../../game/events/rests";
import type { Planner } from "../conditions/plan";
import { describeGallons } from "../units";
import { options } from "./options";
import {
  dryGoing,
  isExempt,
  isThirsty,
  packOf,
  PINTS_IN_A_GALLON,
  pintsCarried,
  pintsIn,
  planWaterChange,
  refill,
  setThirsty,
  travellers,
} from "./provisions";

export type Draught = Record<string, number>;

export const pintsADay = (): number => options().gallons * PINTS_IN_A_GALLON;

/** Returns how many pints to take from each item, by id. An endless source loses none. */
export function draughtOf(actor: Creature, pints: number): Draught {
  const draught: Draught = {};
  let wanted = pintsCarried(actor) === Infinity ? 0 : pints;
  for (const item of itemsOf(packOf(actor))) {
    const taken = Math.min(wanted, pintsIn(item));
    if (taken) draught[item.id ?? ""] = taken;
    wanted -= taken;
  }
  return draught;
}

/** A `sign` of -1 puts the water back. */
export function drink(consequence: Consequence, actor: Creature, draught: Draught, sign = 1): void {
  for (const [id, pints] of Object.entries(draught)) {
    const item = itemOf(packOf(actor), id);
    if (item) planWaterChange(consequence, item, -sign * pints);
  }
}

const quenchThirst = defineRequest({
  name: "quenchThirst",
  rule: "food-and-water",
  schema: s.string(),
  worksWithoutGM: true,
  async run(uuid, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!isThirsty(actor) || pintsCarried(actor) < pintsADay()) refuse("food-and-water.noDrink");
    const consequence = new Consequence("food-and-water", { name: "drink" });
    drink(consequence, actor, draughtOf(actor, pintsADay()));
    setThirsty(consequence, actor, false);
    const water = describeGallons(options().gallons);
    const text = t("food-and-water.quenched", { name: nameOf(actor, "owners"), water });
    await planAnnouncement(consequence, text, { whisper: ownerIds(actor) }).commit();
  },
});

/** While water is available, waterskins are refilled at each long rest. */
export function planRefill({ sleeper, config, afterwards }: Planner): void {
  if (!isLongRest(config) || dryGoing.value.dry || !packOf(sleeper).isOwner) return;
  afterwards(() =>
    enqueue(async () => {
      const filling = new Consequence("food-and-water");
      await refill(filling, sleeper);
      await filling.commit();
    }),
  );
}

/** Returns the dry days that will end during the rest. They are only charged once the rest has advanced the clock. */
function dryDaysAhead({ sleeper, endsAt }: Planner): number {
  const { dry, day } = dryGoing.value;
  if (!dry || isExempt(sleeper) || !travellers().some((other) => isSameCreature(other, sleeper))) return 0;
  return Math.max(0, timeOfDay().dayIn(endsAt() - game.time.worldTime) - day);
}

export function planThirst(planner: Planner): void {
  const { sleeper, config, ask, say, change, afterwards } = planner;
  if (!isLongRest(config) && !config.exhaustionDelta) return;
  const thirsty = isThirsty(sleeper);
  const hasEnough = pintsCarried(sleeper) >= pintsADay() * Math.max(dryDaysAhead(planner), Number(thirsty));
  if (hasEnough && !thirsty) return;
  const label = t("food-and-water.askDrink", { water: describeGallons(options().gallons) });
  if (!hasEnough || !dryGoing.value.dry || !ask({ id: "drink", label, initial: true, lasts: "rest" })) {
    config.exhaustionDelta = Math.max(0, config.exhaustionDelta ?? 0);
    return say("loss", t("food-and-water.stillThirsty"));
  }
  config.drinksFirst = true;
  // A day that ends during the rest uses its own water.
  if (!dryDaysAhead(planner)) afterwards(() => quenchThirst(sleeper.uuid).catch(showFailure));
  // dnd5e still sees the dehydration, and so does not reduce exhaustion itself.
  change(({ updateData }) => {
    if (isStarved(sleeper, config)) return;
    updateData["system.attributes.exhaustion"] = Math.max(0, exhaustionOf(sleeper) + (config.exhaustionDelta ?? 0));
  });
}
