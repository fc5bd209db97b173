import { isOn, ruleName, type On, type RuleId } from "../../core/rules/rule";
import { blockedRules } from "../../core/rules/runner";
import { addRestType, reserveRestType, type RestType } from "../../dnd5e/rests";
import { lacksRestButtons } from "../../dnd5e/sheets";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { sheetBar } from "../../game/ui/sheet-bar";

/** Adds a type of rest while a rule is on. A sheet that draws no button for it gets one in our bar. */
export function offerRest(on: On, type: string, definition: RestType): void {
  on.stop(addRestType(type, definition));
  on(sheetBar, (actor, add) => {
    const { icon, label } = definition;
    if (lacksRestButtons(actor)) add({ id: `${type}-rest`, icon, label, run: () => actor.initiateRest({ type }) });
  });
}

/** Call from a rule's `init`. While the rule does not run, a macro that asks for its type of rest is told why. */
export function reserveRest(id: RuleId, type: string): void {
  reserveRestType(type, () => {
    if (isOn(id)) return true;
    const rule = ruleName(id);
    const reason = blockedRules.get(id);
    notify("warn", reason ? `${rule}. ${reason}` : t("request.ruleOff", { rule }));
    return false;
  });
}
