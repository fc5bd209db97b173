import { Consequence } from "../../../core/consequences/consequence";
import { enqueue, requireGM } from "../../../core/requests";
import { defineRule } from "../../../core/rules/rule";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { bindActions, dataOf, isChecked } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameOf } from "../../../game/creatures/names";
import { isLongRest } from "../../../game/events/rests";
import { gmTookOver, timePassed } from "../../../game/events/world";
import { moveClockFor, playersLetDayPass, wasClockMovedSince } from "../../../game/rests/rest-clock";
import { deskCells, deskSections, type DeskCell } from "../../../game/ui/desk";
import { planRests } from "../conditions";
import { hoursShortOfADay, lastRestOnDesk } from "../conditions/day";
import type { Planner } from "../conditions/plan";
import { describeGallons } from "../units";
import { pintsADay, planRefill, planThirst } from "./drinking";
import { planMeal } from "./meal";
import { OPTIONS, options } from "./options";
import {
  countRations,
  dryGoing,
  exemptFlag,
  isExempt,
  isThirsty,
  PINTS_IN_A_GALLON,
  pintsCarried,
  setThirsty,
  travellers,
} from "./provisions";
import { changeGoing, passDryDays } from "./water";

const deskTemplate = template("parts/provisions-desk");

const switchFrom = (given: unknown): boolean => (typeof given === "boolean" ? given : refuse("rest.notTrueOrFalse"));

export async function setDryGoing(dry: unknown = true): Promise<void> {
  await changeGoing(switchFrom(dry));
}

export async function exemptFromProvisions(actor: unknown, exempt: unknown = true): Promise<void> {
  requireGM(game.user);
  await exemptFlag.set(creatureFrom(actor), switchFrom(exempt));
}

/** If only rests advance the clock, three nights in dry going would otherwise cost just one day's water. */
function nightsCountAsDays(): boolean {
  const { dry, since } = dryGoing.value;
  return dry && since !== undefined && !!game.users.activeGM && !wasClockMovedSince(since);
}

/** This rule does not refuse a rest that comes too soon. It only asks whether the day passes first. */
function planDay(planner: Planner): void {
  const { config } = planner;
  if (isLongRest(config)) hoursShortOfADay(planner, 24, config.duration > 0 && nightsCountAsDays());
}

/** Water is only shown while it has to be carried. */
function describeStores(actor: Creature): DeskCell {
  const food = countRations(actor);
  const days = Math.floor(pintsCarried(actor) / pintsADay());
  const { dry } = dryGoing.value;
  const water = days === Infinity ? t("food-and-water.glance.endless") : days;
  const stores = t(dry ? "food-and-water.glance.stores" : "food-and-water.glance.food", { food, water });
  const label = t("food-and-water.column");
  const cell = { id: "provisions", kind: "text", label, column: label } as const;
  if (actor.statuses.has("dead")) return { ...cell, value: "" };
  if (isExempt(actor)) return { ...cell, value: t("food-and-water.exempt") };
  if (isThirsty(actor)) return { ...cell, value: t("food-and-water.glance.thirsty", { stores }), isBad: true };
  return { ...cell, value: stores, isBad: !food || (dry && !days) };
}

function renderDeskSection(): HTMLElement {
  const rows = travellers().map((actor) => {
    const gallons = pintsCarried(actor) / PINTS_IN_A_GALLON;
    return {
      uuid: actor.uuid,
      name: nameOf(actor, "me"),
      exempt: isExempt(actor),
      rations: countRations(actor),
      gallons: gallons.toLocaleString(game.i18n.lang),
    };
  });
  return bindActions(deskTemplate({ dry: dryGoing.value.dry, rows, water: describeGallons(options().gallons) }), {
    dry: (box) => setDryGoing(isChecked(box)),
    exempt: (box) => exemptFromProvisions(creatureAt(dataOf(box, "actor")), isChecked(box)),
  });
}

export const foodAndWater = defineRule({
  id: "food-and-water",
  order: 250,
  sets: { coromor: true },
  options: OPTIONS,
  start(on) {
    planRests(on, planMeal);
    planRests(on, planDay);
    on.answer(playersLetDayPass, () => nightsCountAsDays() || undefined);
    planRests(on, planThirst);
    planRests(on, planRefill);
    moveClockFor(on, "short", "long", "full");
    on.any([timePassed, gmTookOver], () => (game.user.isActiveGM && dryGoing.value.dry ? passDryDays() : undefined));
    on.retain(lastRestOnDesk);
    on(deskCells, (actor, add) => add(describeStores(actor)));
    on(deskSections, (add) => add(renderDeskSection()));
  },
  async onDisable() {
    if (!dryGoing.value.dry) return;
    await enqueue(() => {
      const consequence = new Consequence(undefined);
      for (const actor of travellers()) setThirsty(consequence, actor, false);
      return consequence.commit();
    });
    await dryGoing.set(dryGoing.initial);
  },
});
