import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { bloodied } from "./bloodied";
import { criticalHits } from "./critical-hits";
import { describeCriticalCost, exhaustingCritical } from "./exhausting-critical";
import { explodingDamage } from "./exploding-damage";
import { minions } from "./minions/rule";
import { nonLethal } from "./non-lethal/rule";

export const damageDescriptions = [
  describeRule(bloodied, ({ percent }) => ({
    share: percent === 50 ? t("bloodied.half") : t("bloodied.share", { percent }),
    example: Math.floor((25 * percent) / 100),
  })),
  describeRule(criticalHits, ({ diceOnly, extrasToo }, variant) => {
    const doubling = diceOnly ? "dice" : "total";
    return {
      how: t(`critical-hits.how.${variant === "double-total" ? doubling : (variant ?? "roll-plus-max")}`),
      largestLine: variant === "one-die-max" || variant === "max-plus-die" ? t("critical-hits.largest") : "",
      doubling: t(`critical-hits.doubling.${doubling}`),
      extrasLine: t(extrasToo ? "critical-hits.extrasCount" : "critical-hits.extrasOnTop"),
    };
  }),
  describeRule(exhaustingCritical, ({ levels }) => ({ price: describeCriticalCost(levels) })),
  describeRule(explodingDamage, ({ onCriticals, once, healing }) => ({
    often: t(once ? "exploding-damage.onlyOnce" : "exploding-damage.asOften"),
    never: t(healing ? "exploding-damage.healingToo" : "exploding-damage.notHealing"),
    criticals: t(onCriticals ? "exploding-damage.criticalsToo" : "exploding-damage.notCriticals"),
  })),
  describeRule(minions, ({ average }) => ({
    dealing: average ? ` ${t("minions.thatDealAverage")}` : "",
    averageLine: average ? t("minions.dealsAverage") : "",
    criticalLine: average ? t("minions.averageCritical") : "",
  })),
  describeRule(nonLethal, ({ meleeOnly, criticalsKill, rageKills }) => ({
    blow: t(meleeOnly ? "non-lethal.meleeBlow" : "non-lethal.anyBlow"),
    able: t(rageKills ? "non-lethal.mustBeCalm" : "non-lethal.mustBeAble"),
    criticalLine: criticalsKill ? t("non-lethal.critical") : "",
    meleeLine: t(meleeOnly ? "non-lethal.meleeAlone" : "non-lethal.anyDamage"),
  })),
];
