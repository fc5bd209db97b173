import type { Configuration } from "../../core/rules/resolve";
import { setName, type RuleSet } from "../../core/rules/sets";
import { exportRules } from "../../core/settings/export-file";
import { idOf } from "../../core/settings/own-ids";
import { deleteSet, saveSet, useOnlySet } from "../../core/settings/own-set-requests";
import { isNamed, requireSet, withoutSet, withSavedSet, withSetAlone } from "../../core/settings/own-sets";
import { readConfiguration } from "../../core/settings/storage";
import { dataOf, valueOf, type Actions } from "../../foundry/actions";
import { t } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsaved-input";
import { confirmChanges } from "../differences";

/** Exports a file that has just this set, enabled, with the own rules that it contains. */
function exportSet(set: RuleSet): void {
  const ownRules = readConfiguration().ownRules.filter((rule) => set.rules?.[idOf(rule)]);
  const text = exportRules({ sets: { [set.id]: true }, rules: {}, ownSets: [set], ownRules });
  foundry.utils.saveDataToFile(text, "application/json", `house-rules-${set.id.replace("world.", "")}.json`);
}

export const ownSetsView = ({ ownSets }: Configuration): object[] =>
  ownSets.map((set) => ({ id: set.id, name: setName(set), count: Object.keys(set.rules ?? {}).length }));

const setOf = (control: HTMLElement): RuleSet => requireSet(readConfiguration(), dataOf(control, "own-set"));

const isSure = (question: string, set: RuleSet, next: Configuration): Promise<boolean> =>
  confirmChanges(t("ownSets.title"), t(question, { name: setName(set) }), next);

export const ownSetActions: Actions = {
  async saveSet(button) {
    const field = button.previousElementSibling;
    const name = valueOf(field);
    const old = readConfiguration().ownSets.find(isNamed(name));
    await clearOnceSent(field, async () => {
      if (!old || (await isSure("ownSets.replaceSure", old, withSavedSet(readConfiguration(), name))))
        await saveSet(name);
    });
  },
  async deleteSet(button) {
    const set = setOf(button);
    if (await isSure("ownSets.deleteSure", set, withoutSet(readConfiguration(), set.id))) await deleteSet(set.id);
  },
  async playByAlone(button) {
    const set = setOf(button);
    if (await isSure("ownSets.aloneSure", set, withSetAlone(readConfiguration(), set.id))) await useOnlySet(set.id);
  },
  exportSet: (button) => exportSet(setOf(button)),
};
