import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { describeTerms, levelUpHitPoints } from "./level-up-hit-points";

export const tableDescriptions = [
  describeRule(levelUpHitPoints, (terms) => ({
    rule: t(`level-up-hit-points.methods.${terms.method}`, { terms: describeTerms(terms) }),
    average: terms.method === "either" ? t("level-up-hit-points.mayTakeAverage") : "",
  })),
];
