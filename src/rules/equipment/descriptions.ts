import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { benefitText } from "./proficient-help/help";
import { proficientHelp } from "./proficient-help/rule";
import { toolSynergy } from "./tool-synergy";

export const equipmentDescriptions = [
  describeRule(proficientHelp, ({ formula }) => ({
    benefit: benefitText(formula),
    formulaText: formula.includes("@") ? t("proficient-help.formulaText") : "",
  })),
  describeRule(toolSynergy, ({ half }) => ({
    halfText: t(half ? "tool-synergy.halfCounts" : "tool-synergy.halfFails"),
  })),
];
