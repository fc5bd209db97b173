// What a long or full rest would give back, in words.
import { isStarved, usualHitDiceShare } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { isOn } from "../../../rulebook/rule";
import { exhaustionOf } from "../../../play/creatures/exhaustion";
import type { Plan } from "./plan";

export function gainsOf({ sleeper, config, refused }: Plan): string[] {
  if (refused || !CONFIG.DND5E.restTypes[config.type]?.recoverHitPoints) return [];
  const { hp, hd } = sleeper.system.attributes;
  const share = isOn("full-hit-dice") ? 1 : (config.fraction ?? usualHitDiceShare());
  const hitPoints = (config.recoverTempMax ? hp.max : hp.effectiveMax) - hp.value;
  const hitDice = Math.min(hd.max - hd.value, Math.max(1, Math.floor(hd.max * share)));
  const levels = isStarved(sleeper) ? 0 : Math.min(exhaustionOf(sleeper), -(config.exhaustionDelta ?? 0));
  return [
    ...(hitPoints > 0 ? [t("rest.gains.hitPoints", { count: hitPoints })] : []),
    ...(hitDice > 0 ? [t("rest.gains.hitDice", { count: hitDice })] : []),
    ...(levels > 0 ? [t("rest.gains.exhaustion", { count: levels })] : []),
    t("rest.gains.uses"),
  ];
}
