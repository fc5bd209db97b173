import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import type { Creature } from "../../../dnd5e/documents";
import { tidyFormula } from "../../../foundry/formula";
import { t } from "../../../foundry/text";
import { proficiencies } from "../proficiency";

export const OPTIONS = {
  need: { type: "choice", initial: "full", choices: ["full", "half", "none"] },
  formula: { type: "formula", initial: "" },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>("proficient-help");

export function skillsToHelpWith({ system: { skills } }: Creature): string[] {
  const { need } = options();
  return need === "none" ? Object.keys(skills) : proficiencies(skills, need === "half");
}

/** What this creature's help adds, by its own numbers; empty for advantage. */
export const formulaFrom = (helper: Creature): string =>
  Roll.replaceFormulaData(tidyFormula(options().formula), helper.getRollData(), { missing: "0" });

export const benefitText = (formula: string): string =>
  formula.trim() ? t("proficient-help.adds", { formula: tidyFormula(formula) }) : t("proficient-help.givesAdvantage");
