// This is the public API. Macros rely on it, so a released name must keep working.
import { windowsApi } from "./applications";
import { undo } from "./core/consequences/undo";
import { topics, type RuleId } from "./core/rules/rule";
import { allStates } from "./core/rules/runner";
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
  const { ownSets } = readConfiguration();
  return allStates().map(([rule, { variant }]) => ({
    id: rule.id,
    on: rule.on,
    variant,
    sets: setsContaining(rule, ownSets).map(({ id }) => id),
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
