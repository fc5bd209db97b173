import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { tableNames } from "../../../foundry/roll-tables";
import { t } from "../../../foundry/text";

export const RULE = "lingering-injuries";

export const OPTIONS = {
  when: { type: "choice", initial: "secondFailure", choices: ["fall", "firstFailure", "secondFailure"] },
  dc: { type: "number", initial: 10, min: 1, max: 30 },
  table: { type: "text", initial: "", suggestions: () => ({ "": t("lingering-injuries.ownTable"), ...tableNames() }) },
  asksAfterHealing: { type: "boolean", initial: true, rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>(RULE);
