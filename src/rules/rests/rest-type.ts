import { isOn, ruleName, type On, type RuleId } from "../../core/rules/rule";
import { addRestType, reserveRestType, type RestType } from "../../dnd5e/rests";
import { lacksRestButtons } from "../../dnd5e/sheets";
import { notify, showFailure } from "../../foundry/notify";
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

async function explainMissingRest(id: RuleId): Promise<void> {
  const { whyBlocked } = await import("../../core/rules/overlap-text");
  const [rule, reason] = [ruleName(id), whyBlocked(id)];
  notify("warn", reason ? `${rule}. ${reason}` : t("request.ruleOff", { rule }));
}

/** Call this from a rule's `init`. While the rule is off, a macro that starts its rest type is told why it fails. */
export function guardRestType(id: RuleId, type: string): void {
  reserveRestType(type, () => {
    if (isOn(id)) return true;
    explainMissingRest(id).catch(showFailure);
    return false;
  });
}
