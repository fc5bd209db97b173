import { defineRule, type Rule } from "../../core/rules/rule";
import { poundsOf, WEIGHT_UNITS, wornArmor } from "../../dnd5e/gear";
import { t } from "../../foundry/text";
import { isLongRest } from "../../game/events/rests";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";

const OPTIONS = { pounds: { type: "number", initial: 20, min: 0, max: 100 } } as const;

function planSleep({ sleeper, config, ask, say }: Planner): void {
  if (!isLongRest(config)) return;
  const armor = wornArmor(sleeper).find((piece) => poundsOf(piece) > sleepingInArmor.options.pounds)?.name;
  if (!armor || !ask({ id: "armorOn", label: t("sleeping-in-armor.ask", { armor }), initial: true })) return;
  config.exhaustionDelta = Math.max(0, config.exhaustionDelta ?? 0);
  say("loss", t("sleeping-in-armor.note", { armor }));
}

export const sleepingInArmor: Rule<typeof OPTIONS> = defineRule({
  id: "sleeping-in-armor",
  order: 240,
  sets: { sylvania: true },
  options: OPTIONS,
  appliesTo: "everyone",
  needs: [WEIGHT_UNITS],
  start: (on) => planRests(on, planSleep),
});
