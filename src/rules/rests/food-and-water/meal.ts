import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import { afterOneUse } from "../../../dnd5e/consumables";
import { creatureAt, isCharacter, type Actor5e, type Creature } from "../../../dnd5e/documents";
import type { RestResult } from "../../../dnd5e/rests";
import { ownerIds } from "../../../foundry/messages";
import { refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { isLongRest } from "../../../game/events/rests";
import type { Planner } from "../conditions/plan";
import { options } from "./options";
import { companionsOf, countRations, isExempt, packOf, rationsOf } from "./provisions";

const OWN = "ration";
const OTHER = "other";

/** The ration is removed in the same update as the rest's other changes. */
function eatWithRest(actor: Creature, result: RestResult): void {
  const [ration] = rationsOf(actor);
  if (!ration?.id) return;
  const left = afterOneUse(ration);
  result.updateItems = result.updateItems.filter(({ _id }) => _id !== ration.id);
  if (!left) result.deleteItems.push(ration.id);
  else result.updateItems.push({ _id: ration.id, "system.quantity": left.quantity, "system.uses.spent": left.spent });
}

const sharersWith = (eater: Creature): Actor5e[] => (options().sharing ? companionsOf(eater) : []);

/** Takes a ration from an actor that the rest does not update itself, or that others eat from at the same time. */
const takeRation = defineRequest({
  name: "takeRation",
  rule: "food-and-water",
  schema: s.object({ eater: s.string(), holder: s.string() }),
  worksWithoutGM: true,
  async run(data, sender) {
    const eater = requireOwner(sender, creatureAt(data.eater));
    const holder = [packOf(eater), ...sharersWith(eater)].find(({ uuid }) => uuid === data.holder);
    if (!holder?.isOwner) refuse(holder ? "request.noGM" : "request.gone");
    const names = { name: nameOf(eater), holder: nameOf(holder) };
    const ration = rationsOf(holder)[0] ?? refuse("food-and-water.noneLeft", names);
    const left = afterOneUse(ration);
    // The rest has already been taken, so a player must not be able to undo the meal.
    const meal = new Consequence("food-and-water", { name: "meal", rolled: true });
    if (!left) meal.delete(ration);
    else {
      meal.add(ration, "system.quantity", left.quantity - (ration.system.quantity ?? 0));
      meal.add(ration, "system.uses.spent", left.spent - (ration.system.uses?.spent ?? 0));
    }
    const whisper = [...new Set([...ownerIds(eater), ...ownerIds(holder)])];
    if (holder !== packOf(eater)) planAnnouncement(meal, t("food-and-water.shared", names), { whisper });
    await meal.commit();
  },
});

function eatRation(
  { sleeper, config, say, change, afterwards, takeFrom }: Planner,
  holder: Actor5e,
  count: number,
): void {
  const isOwn = holder === packOf(sleeper);
  const textData = { count: count - 1, holder: nameOf(holder) };
  say("note", t(isOwn ? "food-and-water.eatsRation" : "food-and-water.eatsShared", textData));
  takeFrom(holder);
  if (holder === sleeper && !config.stores) change((result) => eatWithRest(sleeper, result));
  else afterwards(() => takeRation({ eater: sleeper.uuid, holder: holder.uuid ?? "" }).catch(showFailure));
}

function eatSomethingElse({ sleeper, ask, say, forget }: Planner, forages: boolean): void {
  const food = ask({ id: "food", label: t("food-and-water.askFood"), initial: "" }).trim();
  if (food) return say("note", t("food-and-water.eats", { food }));
  if (forages) return say("note", t("food-and-water.eatsOther"));
  forget("meal");
  say("obstacle", t("food-and-water.unnamed", { name: nameOf(sleeper) }));
}

export function planMeal(planner: Planner): void {
  const { sleeper, config, ask, say, leftWith } = planner;
  if (!isLongRest(config) || isExempt(sleeper)) return;
  const rationsWith = (holder: Actor5e): number => leftWith(holder, countRations(holder));
  const own = rationsWith(packOf(sleeper));
  const sharers = own ? [] : sharersWith(sleeper).filter((holder) => holder.isOwner || game.users.activeGM);
  const choices: Record<string, string> = { [OWN]: t("food-and-water.ration", { count: own }) };
  for (const holder of sharers.filter(rationsWith))
    choices[holder.id ?? ""] = t("food-and-water.rationOf", { holder: nameOf(holder), count: rationsWith(holder) });
  choices[OTHER] = t("food-and-water.other");

  // Stat blocks list no rations, because a horse grazes and a wolf hunts.
  const forages = !isCharacter(sleeper) && options().monstersForage;
  const meal = ask({
    id: "meal",
    label: t("food-and-water.askMeal"),
    initial: forages && !own ? OTHER : OWN,
    // A meal that replaced missing rations is not offered again once there are rations.
    keptAs: own ? "mealBesideRations" : "meal",
    choices,
  });
  if (meal === OTHER) return eatSomethingElse(planner, forages);
  const holder = sharers.find(({ id }) => id === meal) ?? packOf(sleeper);
  if (rationsWith(holder)) eatRation(planner, holder, rationsWith(holder));
  else say("obstacle", t("food-and-water.hungry", { name: nameOf(sleeper) }));
}
