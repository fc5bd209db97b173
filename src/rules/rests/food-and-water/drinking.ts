// Drinking from what is carried, and the rest of a creature that has gone without.
import { creatureAt, itemOf, itemsOf, type Creature } from "../../../dnd5e/documents";
import { isStarved } from "../../../dnd5e/rests";
import { ownerIds } from "../../../foundry/messages";
import { refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { announceIn } from "../../../play/cards/announcement";
import { Consequence } from "../../../play/consequences/consequence";
import { exhaustionOf } from "../../../play/creatures/exhaustion";
import { nameOf } from "../../../play/creatures/names";
import { isLongRest } from "../../../play/moments/rests";
import { defineRequest, requireOwner } from "../../../play/requests/request";
import type { Planner } from "../conditions/plan";
import { describeGallons } from "../words";
import { dryGoing, isThirsty, setThirsty } from "./going";
import { packOf, PINTS_IN_A_GALLON, pintsCarried, pintsIn, pour } from "./provisions";
import { foodAndWater } from "./rule";

/** Pints by item id. */
export type Draught = Record<string, number>;

export const pintsADay = (): number => foodAndWater.options.gallons * PINTS_IN_A_GALLON;

/** Where so many pints come from. An endless source loses none. */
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

/** With a `sign` of -1, pours it back. */
export function drink(consequence: Consequence, actor: Creature, draught: Draught, sign = 1): void {
  for (const [id, pints] of Object.entries(draught)) {
    const item = itemOf(packOf(actor), id);
    if (item) pour(consequence, item, -sign * pints);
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
    const water = describeGallons(foodAndWater.options.gallons);
    const text = t("food-and-water.quenched", { name: nameOf(actor, "owners"), water });
    await announceIn(consequence, text, { whisper: ownerIds(actor) }).enact();
  },
});

export function planThirst({ sleeper, config, ask, say, change, afterwards }: Planner): void {
  if (!isThirsty(sleeper) || !(isLongRest(config) || config.exhaustionDelta)) return;
  const water = describeGallons(foodAndWater.options.gallons);
  const mayDrink = dryGoing.value.dry && pintsCarried(sleeper) >= pintsADay();
  if (
    !mayDrink ||
    !ask({ id: "drink", label: t("food-and-water.askDrink", { water }), initial: true, lasts: "rest" })
  ) {
    config.exhaustionDelta = Math.max(0, config.exhaustionDelta ?? 0);
    return say("loss", t("food-and-water.stillThirsty"));
  }
  config.drinksFirst = true;
  afterwards(() => quenchThirst(sleeper.uuid).catch(showFailure));
  // The system still sees the condition, and leaves exhaustion alone.
  change(({ updateData }) => {
    if (isStarved(sleeper, config)) return;
    updateData["system.attributes.exhaustion"] = Math.max(0, exhaustionOf(sleeper) + (config.exhaustionDelta ?? 0));
  });
}
