// This is the public API. Macros rely on it, so a released name must keep working.
import { windowsApi } from "./applications";
import { undo } from "./core/consequences/undo";
import { resolveRule } from "./core/rules/resolve";
import { allRules, topics, type RuleId } from "./core/rules/rule";
import { setsContaining, type SetId } from "./core/rules/sets";
import { configure } from "./core/settings/configure";
import { exportRules } from "./core/settings/export-file";
import { importRules } from "./core/settings/import-rules";
import { readConfiguration } from "./core/settings/storage";
import { MODULE_ID } from "./foundry/module";
import { messageFrom } from "./game/creatures/arguments";
import { readCounter } from "./own-rules/counters/controls";
import { deleteRule, saveRule } from "./own-rules/storage";

function rules(): { id: RuleId; on: boolean; variant: string | null; sets: SetId[] }[] {
  const configuration = readConfiguration();
  return allRules().map((rule) => ({
    id: rule.id,
    on: rule.on,
    variant: rule.spec.variants ? resolveRule(rule, configuration).variant : null,
    sets: setsContaining(rule, configuration.ownSets).map(({ id }) => id),
  }));
}

const undoCard = async (message: unknown): Promise<void> => undo(messageFrom(message));

export function publishApi(): void {
  const api = {
    rules,
    configure,
    exportRules,
    importRules,
    undo: undoCard,
    saveRule,
    deleteRule,
    counter: readCounter,
    ...windowsApi,
  };
  for (const topic of topics) Object.assign(api, topic.api);
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
}
