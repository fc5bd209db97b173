import type { Conflict } from "../../core/rules/resolve";
import { ruleName, type Rule } from "../../core/rules/rule";
import { allConflicts } from "../../core/rules/runner";
import { setName } from "../../core/rules/sets";
import { listOf, t } from "../../foundry/text";
import { settingLabel, settingText } from "../rule-text";

interface ConflictView {
  id: string;
  option: string | undefined;

  ruleName: string;
  name: string;
  isDecided: boolean;
  /** Says which value is in use, unless a checked choice already shows it. */
  hint: string | undefined;
  choices: object[];
}

function conflictView(rule: Rule, { option, sides, value, isDecided }: Conflict): ConflictView {
  const name = ruleName(rule.id);
  const choices = sides.map((side) => {
    const text = settingText(rule, option, side.value);
    const sets = listOf(side.sets.map(setName)) || t("picker.byDefault");
    const chosen = isDecided && side.value === value;
    return { chosen, value: String(side.value), label: t("picker.variantOf", { variant: text, sets }) };
  });
  const inPlay = { value: settingText(rule, option, value) };
  const isShown = choices.some(({ chosen }) => chosen);
  return {
    id: rule.id,
    option,

    ruleName: name,
    name: option ? `${name}: ${settingLabel(rule, option)}` : name,
    isDecided,
    hint: isShown ? undefined : t(isDecided ? "picker.ownChoice" : "picker.undecided", inPlay),
    choices,
  };
}

export const conflictViews = (): ConflictView[] =>
  allConflicts().map(([rule, conflict]) => conflictView(rule, conflict));
