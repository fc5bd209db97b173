import { ruleName, type Rule } from "../../core/rules/rule";
import { isOwnId } from "../../core/settings/own-ids";
import { notify } from "../../foundry/notify";
import { confirm } from "../../foundry/open-windows";
import { t } from "../../foundry/text";
import { ruleAsText } from "../../own-rules/saving";
import { deleteRule } from "../../own-rules/storage";
import type { Draft } from "../rule-form/draft";

interface PickerButton {
  id: string;
  icon: string;
  label: string;
  run(): unknown;
}

export async function openForm(rule?: string | Draft): Promise<void> {
  const { RuleForm } = await import("../rule-form/rule-form");
  await RuleForm.show(rule);
}

async function copy(id: string): Promise<void> {
  await game.clipboard.copyPlainText(ruleAsText(id));
  notify("info", t("form.copied", { name: ruleName(id) }));
}

async function remove(id: string): Promise<void> {
  if (await confirm(t("form.delete"), t("form.deleteSure", { name: ruleName(id) }))) await deleteRule(id);
}

const buttonsFor = (id: string): PickerButton[] => [
  { id: "edit", icon: "fa-pen", label: t("form.edit"), run: () => openForm(id) },
  { id: "copy", icon: "fa-copy", label: t("form.copy"), run: () => copy(id) },
  { id: "delete", icon: "fa-trash", label: t("form.delete"), run: () => remove(id) },
];

/** Returns the buttons for a rule's row or, without a rule, those next to the search box. */
export function buttonsOf(rule?: Rule): PickerButton[] {
  if (!rule) return [{ id: "write", icon: "fa-pen-nib", label: t("form.title"), run: openForm }];
  return isOwnId(rule.id) ? buttonsFor(rule.id) : [];
}
