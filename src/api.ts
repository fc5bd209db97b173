// The public API. Macros rely on it, so a released name keeps working.
import { MODULE_ID } from "./foundry/module";
import { configure } from "./play/requests/configure";
import { importRules } from "./play/requests/import-rules";
import { allRules, topics, type RuleId } from "./rulebook/rule";
import { stateOf } from "./rulebook/runner";
import { exportRules } from "./rulebook/file";
import { setsHolding, type SetId } from "./rulebook/sets";
import { readConfiguration } from "./rulebook/storage";
import { deleteRule, saveRule } from "./data-rules/own-rules";
import { undo } from "./play/consequences/undo";
import "./play/requests/own-sets";
import { windowsApi } from "./windows";

function rules(): { id: RuleId; on: boolean; variant: string | null; sets: SetId[] }[] {
  const { ownSets } = readConfiguration();
  return allRules().map((rule) => ({
    id: rule.id,
    on: rule.on,
    variant: stateOf(rule).variant,
    sets: setsHolding(rule, ownSets).map(({ id }) => id),
  }));
}

export function publishApi(): void {
  const api = { rules, configure, exportRules, importRules, undo, saveRule, deleteRule, ...windowsApi };
  for (const topic of topics) Object.assign(api, topic.api);
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
}
