import { defaultHitDiceFraction, hitPointsRegained, isStarved } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { exhaustionOf } from "../../../game/creatures/exhaustion";
import type { Plan } from "./plan";

function hitDiceBack({ sleeper, config }: Plan): number {
  const { value, max } = sleeper.system.attributes.hd;
  const share = config.fraction ?? defaultHitDiceFraction();
  return Math.min(max - value, config.maxHitDice ?? Math.max(1, Math.floor(max * share)));
}

export function gainsOf(plan: Plan): string[] {
  const { sleeper, config, refused } = plan;
  if (refused) return [];
  const { recoverHitPoints: isLong = false, recoverHitDice } = CONFIG.DND5E.restTypes[config.type] ?? {};
  const hitPoints = hitPointsRegained(sleeper, config, config.hitPointShare ?? Number(isLong));
  const hitDice = recoverHitDice ? hitDiceBack(plan) : 0;
  const levels = isStarved(sleeper, config) ? 0 : Math.min(exhaustionOf(sleeper), -(config.exhaustionDelta ?? 0));
  return [
    ...(hitPoints > 0 ? [t("rest.gains.hitPoints", { count: hitPoints })] : []),
    ...(hitDice > 0 ? [t("rest.gains.hitDice", { count: hitDice })] : []),
    ...(levels > 0 ? [t("rest.gains.exhaustion", { count: levels })] : []),
    ...(isLong && !config.slotShare && config.featureShare === undefined ? [t("rest.gains.uses")] : []),
  ];
}
