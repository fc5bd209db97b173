import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { healingSpirit, lastHealing } from "./healing-spirit";
import { shieldMaster } from "./shield-master/rule";

export const rulingsDescriptions = [
  describeRule(healingSpirit, ({ limit }) => ({ last: lastHealing(limit) })),
  describeRule(shieldMaster, ({ beforeAttack }) => ({
    when: t(beforeAttack ? "shield-master.anyPoint" : "shield-master.afterOne"),
    firstLine: beforeAttack ? t("shield-master.evenFirst") : "",
  })),
];
