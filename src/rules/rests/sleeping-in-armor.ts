import type { OptionSpecs, OptionValues } from "../../core/rules/options";
import { defineRule, type Rule } from "../../core/rules/rule";
import type { Item5e } from "../../dnd5e/documents";
import { poundsOf, WEIGHT_UNITS, wornArmor } from "../../dnd5e/gear";
import { listOf, t } from "../../foundry/text";
import { isLongRest } from "../../game/events/rests";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";
import { limitRecovery, SHARES } from "./conditions/shares";

const OPTIONS = {
  armor: { type: "choice", initial: "weight", choices: ["weight", "medium", "heavy"] },
  pounds: { type: "number", initial: 20, min: 0, max: 100, shown: ({ armor }) => armor === "weight" },
  keepsExhaustion: { type: "boolean", initial: true },
  hitPoints: { type: "choice", initial: "all", choices: ["all", "half", "none"] },
  hitDice: { type: "choice", initial: "all", choices: Object.keys(SHARES) },
} as const satisfies OptionSpecs;

export function describeArmorLosses({ keepsExhaustion, hitPoints, hitDice }: OptionValues<typeof OPTIONS>): string {
  const losses = [
    keepsExhaustion && t("sleeping-in-armor.losses.exhaustion"),
    hitPoints !== "all" && t(`sleeping-in-armor.losses.hitPoints.${hitPoints}`),
    hitDice !== "all" && t(`sleeping-in-armor.losses.hitDice.${hitDice}`),
  ];
  return listOf(losses.flatMap((loss) => loss || [])) || t("sleeping-in-armor.losses.nothing");
}

function isTooHeavy(piece: Item5e): boolean {
  const { armor, pounds } = sleepingInArmor.options;
  return armor === "weight" ? poundsOf(piece) > pounds : [armor, "heavy"].includes(piece.system.type?.value ?? "");
}

function planSleep(planner: Planner): void {
  const { sleeper, config, ask, say } = planner;
  const { options } = sleepingInArmor;
  const armor = isLongRest(config) && wornArmor(sleeper).find(isTooHeavy)?.name;
  if (!armor || !ask({ id: "armorOn", label: t("sleeping-in-armor.ask", { armor }), initial: true })) return;

  if (options.keepsExhaustion) config.exhaustionDelta = Math.max(0, config.exhaustionDelta ?? 0);
  limitRecovery(planner, options);
  say("loss", t("sleeping-in-armor.note", { armor, losses: describeArmorLosses(options) }));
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
