// The public API. Macros rely on it, so a released name keeps working.
import { MODULE_ID } from "./foundry/module";
import { configure } from "./rulebook/configure";
import { allRules, topics } from "./rulebook/rule";
import { stateOf } from "./rulebook/runner";
import { setsHolding, type RuleId, type SetId } from "./rulebook/sets";
import { exportRules, importRules } from "./rulebook/sharing";
import { windowsApi } from "./windows";

function rules(): { id: RuleId; on: boolean; variant: string | null; sets: SetId[] }[] {
  return allRules().map((rule) => ({
    id: rule.id,
    on: rule.on,
    variant: stateOf(rule).variant,
    sets: setsHolding(rule.id),
  }));
}

export function publishApi(): void {
  const api = { rules, configure, exportRules, importRules, ...windowsApi };
  for (const topic of topics) Object.assign(api, topic.api);
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
}
