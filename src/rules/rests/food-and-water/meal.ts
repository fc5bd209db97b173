// The meal that a long rest needs.
import { isCharacter, type Creature } from "../../../dnd5e/documents";
import type { RestResult } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { isLongRest } from "../../../play/moments/rests";
import type { Planner } from "../conditions/plan";
import { countRations, isExempt, rationsOf } from "./provisions";

function eatRation(actor: Creature, result: RestResult): void {
  const [ration] = rationsOf(actor);
  if (!ration?.id) return;
  const left = (ration.system.quantity ?? 1) - 1;
  const recovered = result.updateItems.find(({ _id }) => _id === ration.id);
  if (recovered) recovered["system.quantity"] = left;
  else if (!left && ration.system.uses?.autoDestroy) result.deleteItems.push(ration.id);
  else result.updateItems.push({ _id: ration.id, "system.quantity": left });
}

export function planMeal({ sleeper, config, ask, say, change }: Planner): void {
  if (!isLongRest(config) || isExempt(sleeper)) return;
  const count = countRations(sleeper);
  const meal = ask({
    id: "meal",
    label: t("food-and-water.askMeal"),
    // Stat blocks list no rations: a horse grazes and a wolf hunts.
    initial: count || isCharacter(sleeper) ? "ration" : "other",
    choices: { ration: t("food-and-water.ration", { count }), other: t("food-and-water.other") },
  });
  if (meal === "other") {
    const food = ask({ id: "food", label: t("food-and-water.askFood"), initial: "" }).trim();
    return say("note", food ? t("food-and-water.eats", { food }) : t("food-and-water.eatsOther"));
  }
  if (!count) return say("obstacle", t("food-and-water.hungry", { name: sleeper.name }));
  say("note", t("food-and-water.eatsRation", { count: count - 1 }));
  change((result) => eatRation(sleeper, result));
}
