import { creatureAt, isCreature, type Actor5e } from "../../../dnd5e/documents";
import { bindActions, dataOf, isChecked } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { template } from "../../../foundry/templates";
import { defineRule } from "../../../rulebook/rule";
import { deskSections } from "../../../play/interface/desk";
import { requireGM } from "../../../play/requests/request";
import { moveClockFor } from "../../../play/time/rest-clock";
import { isLongRest } from "../../../play/moments/rests";
import { planRests } from "../conditions";
import { hoursShortOfADay } from "../conditions/day";
import { planMeal } from "./meal";
import { countRations, exemptFlag, isExempt, PINTS_IN_A_GALLON, pintsCarried, travellers } from "./provisions";
import { changeGoing, dryGoing, passDryDays } from "./water";

const deskTemplate = template("rests/provisions");

export const setDryGoing = (dry = true): Promise<void> => changeGoing(dry);

export async function exemptFromProvisions(actor: Actor5e | undefined, exempt = true): Promise<void> {
  requireGM(game.user);
  if (!isCreature(actor)) refuse("request.gone");
  await exemptFlag.set(actor, !!exempt);
}

function drawSection(): HTMLElement {
  const rows = travellers().map((actor) => {
    const gallons = pintsCarried(actor) / PINTS_IN_A_GALLON;
    return {
      uuid: actor.uuid,
      name: actor.name,
      exempt: isExempt(actor),
      rations: countRations(actor),
      gallons: gallons.toLocaleString(game.i18n.lang),
    };
  });
  return bindActions(deskTemplate({ dry: dryGoing.value.dry, rows }), {
    dry: (box) => setDryGoing(isChecked(box)),
    exempt: (box) => exemptFromProvisions(creatureAt(dataOf(box, "actor")), isChecked(box)),
  });
}

export const foodAndWater = defineRule({
  id: "food-and-water",
  order: 250,
  sets: { coromor: true },
  start(on) {
    planRests(on, planMeal);
    // No obstacle here: the GM is only offered to let the day pass, so that a night costs a day's water.
    planRests(on, (planner) => void (isLongRest(planner.config) && hoursShortOfADay(planner)));
    moveClockFor(on, "short", "long", "full");
    on.hook("updateWorldTime", () => (game.user.isActiveGM && dryGoing.value.dry ? passDryDays() : undefined));
    on(deskSections, (add) => add(drawSection()));
  },
  async release() {
    if (dryGoing.value.dry) await dryGoing.set(dryGoing.initial);
  },
});
