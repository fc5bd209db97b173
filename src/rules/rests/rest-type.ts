import { isOn, ruleName, type On, type RuleId } from "../../core/rules/rule";
import { blockedRules } from "../../core/rules/runner";
import { addRestType, reserveRestType, type RestType } from "../../dnd5e/rests";
import { lacksRestButtons } from "../../dnd5e/sheets";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { sheetBar } from "../../game/ui/sheet-bar";

/** Adds a rest type while a rule is on. If a sheet has no button for it, the sheet bar gets one. */
export function addRest(on: On, type: string, definition: RestType): void {
  on.stop(addRestType(type, definition));
  on(sheetBar, (actor, add) => {
    const { icon, label } = definition;
    if (lacksRestButtons(actor)) add({ id: `${type}-rest`, icon, label, run: () => actor.initiateRest({ type }) });
  });
}

/** Call this from a rule's `init`. While the rule is off, a macro that starts its rest type is told why it fails. */
export function guardRestType(id: RuleId, type: string): void {
  reserveRestType(type, () => {
    if (isOn(id)) return true;
    const rule = ruleName(id);
    const reason = blockedRules.get(id);
    notify("warn", reason ? `${rule}. ${reason}` : t("request.ruleOff", { rule }));
    return false;
  });
}
