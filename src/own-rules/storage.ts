import { enqueue } from "../core/requests";
import { defineRule, findRule, setTopic, type Rule } from "../core/rules/rule";
import { refreshRules } from "../core/rules/runner";
import { defineChange } from "../core/settings/configure";
import { idOf, OWN_PREFIX, ownRuleReader } from "../core/settings/own-ids";
import { readConfiguration, watchConfiguration } from "../core/settings/storage";
import { changesTo, listen } from "../foundry/hooks";
import { reportInvalid } from "../foundry/invalid-data";
import { read } from "../foundry/lookup";
import { MODULE_ID } from "../foundry/module";
import { logError, reasonOf } from "../foundry/notify";
import { forgetCounts, restsCounted } from "./counts";
import { declare, requireDistinctIds, withUsedDeclarations, WORLD_SOURCE } from "./declarations";
import { LIMITS, type RuleData } from "./format";
import { registerOwnStatuses } from "./own-statuses";
import { readRule, readRules } from "./reader";
import { readableDeclarations } from "./reading/declarations";
import { compile } from "./runtime";

export const OWN_TOPIC = "own";

/** A rule that cannot be read, perhaps because it needs a module that is off, stays stored and is blocked. */
function ruleFrom(stored: unknown): Rule {
  const known = findRule(idOf(stored));
  if (known?.spec.revision === JSON.stringify(stored)) return known;
  try {
    return compile(readRule(stored), { startsOn: true });
  } catch (error) {
    const text = {
      name: String(read(stored, "name") ?? idOf(stored)).slice(0, LIMITS.name),
      describe: () => ({ summary: "" }),
    };
    const errorMessage = (): string => reasonOf(error);
    return defineRule({
      id: idOf(stored),
      text,
      blockReason: errorMessage,
      startsOn: true,
      isUnreadable: true,
      start: () => undefined,
    });
  }
}

let provided: string[] = [];
let stopCountingRests: (() => void) | undefined;

function followCounts(ids: string[]): void {
  const deleted = provided.filter((id) => !ids.includes(id));
  provided = ids;
  if (deleted.length && game.user?.isActiveGM) enqueue(() => forgetCounts(deleted)).catch(logError);
  const stop = stopCountingRests;
  stopCountingRests = ids.length ? restsCounted.retain(MODULE_ID) : undefined;
  stop?.();
}

function provide(): void {
  const { ownRules } = readConfiguration();
  const byId = new Map(ownRules.slice(0, LIMITS.rules).map((stored) => [idOf(stored), stored]));
  const named = [...byId].filter(([id]) => id.startsWith(OWN_PREFIX));
  declare(
    WORLD_SOURCE,
    named.map(([, stored]) => readableDeclarations(stored)),
  );
  registerOwnStatuses();
  if (named.length < ownRules.length) reportInvalid("ownRules");
  setTopic({ id: OWN_TOPIC, rules: named.map(([, stored]) => ruleFrom(stored)) });
  followCounts(named.map(([id]) => id));
}

export function provideOwnRules(): void {
  ownRuleReader.read = readRules;
  ownRuleReader.compile = ruleFrom;
  ownRuleReader.complete = completeRules;
  provide();
  watchConfiguration(provide);
  // A rule may name a roll table or an effect that is created or deleted later, or a status that a module adds late.
  const reconsider = (): void => {
    if (!game.ready || !readConfiguration().ownRules.length) return;
    provide();
    refreshRules();
  };
  listen(["ready", "createRollTable", "updateRollTable", "deleteRollTable", ...changesTo("Macro")], reconsider);
  listen(["createItem", "deleteItem"], (item) => item.parent ?? reconsider());
  listen(["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"], (...[{ parent }]) => {
    if (parent instanceof Item && !parent.parent) reconsider();
  });
}

export const ownRuleData = (id: string): unknown => readConfiguration().ownRules.find((stored) => idOf(stored) === id);

/** Keeps the counters and statuses that the rules still use, although the rule that declared them is gone. */
export function completeRules(rules: unknown[]): unknown[] {
  requireDistinctIds(rules);
  return withUsedDeclarations(rules);
}

const saving = (): Promise<typeof import("./saving")> => import("./saving");

/** Accepts a rule or its JSON text. It replaces the rule with the same id, and is switched on. */
export const saveRule = defineChange<RuleData | string>("saveRule", async (current, given) =>
  (await saving()).withSavedRules(current, [given]),
);

export const saveRules = defineChange<RuleData[]>("saveRules", async (current, given) =>
  (await saving()).withSavedRules(current, given),
);

export const editRule = defineChange<RuleData>("editRule", async (current, given) =>
  (await saving()).withEditedRule(current, given),
);

export const deleteRule = defineChange<string>("deleteRule", async (current, id) =>
  (await saving()).withoutRule(current, id),
);
