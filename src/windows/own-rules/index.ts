// The picker's buttons for the table's own rules. The form itself is loaded only when it is opened.
import { OWN_PREFIX } from "../../data-rules/format";
import { deleteRule, ownRuleData } from "../../data-rules/own-rules";
import { MODULE_ID } from "../../foundry/module";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { confirm } from "../../foundry/window";
import { ruleName } from "../../rulebook/rule";
import { pickerButtons, ruleButtons, type PickerButton } from "../picker/buttons";

async function openForm(id?: string): Promise<void> {
  const { RuleForm } = await import("./rule-form");
  await RuleForm.show(id);
}

async function copy(id: string): Promise<void> {
  await game.clipboard.copyPlainText(JSON.stringify(ownRuleData(id), null, 2));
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

export function offerOwnRules(): void {
  pickerButtons.listen(MODULE_ID, (add) =>
    add({ id: "write", icon: "fa-pen-nib", label: t("form.title"), run: openForm }),
  );
  ruleButtons.listen(MODULE_ID, ({ id }, add) => {
    if (id.startsWith(OWN_PREFIX)) buttonsFor(id).forEach(add);
  });
}
