// One card tells the table what has changed in its rules. It is posted when the GM has done, and not for each click.
import { Card } from "../core/cards/card";
import { defineRequest, requireGM } from "../core/requests";
import { isOptionRelevant } from "../core/rules/options";
import { allRules, findRule, ruleName, type Rule } from "../core/rules/rule";
import { hasTemporaryRules, whenRulesRestored } from "../core/rules/runner";
import { optionValuesSchema } from "../core/rules/sets";
import { linesOf, optionLabel, settingText, summaryOf, variantName } from "../core/rules/text";
import { listen } from "../foundry/hooks";
import { logError } from "../foundry/notify";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";
import { listOf, t } from "../foundry/text";
import { openHandout } from "./open";

const playedSchema = s.object({
  id: s.string(),
  name: s.string(),
  variant: s.nullable(s.string()),
  options: optionValuesSchema,
  /** The words of a rule that brings its own. */
  text: s.optional(s.string()),
});

type Played = s.Infer<typeof playedSchema>;

const lineSchema = s.object({ id: s.string(), name: s.string(), text: s.string() });
const changesSchema = s.object({ added: s.list(lineSchema), changed: s.list(lineSchema), dropped: s.list(s.string()) });

type Changes = s.Infer<typeof changesSchema>;

/** The rules as the table last heard them, once it has heard any. */
const told = new WorldSetting("rulesTold", s.object({ rules: s.optional(s.list(playedSchema)) }), {});

/** More new rules than this are only named. */
const MOST_SUMMARIES = 5;
const MOST_NAMES = 12;

function named(names: string[]): string {
  if (names.length <= MOST_NAMES) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMES - 1), t("ruleChanges.more", { count: names.length - MOST_NAMES + 1 })]);
}

const card = new Card({
  kind: "rule-changes",
  schema: changesSchema,
  icon: "fa-book-open",
  template: "windows/rule-changes",
  view: ({ added, changed, dropped }) => ({
    added,
    changed,
    addedNames: added.length > MOST_SUMMARIES && named(added.map(({ name }) => name)),
    dropped: named(dropped),
  }),
  actions: () => ({ openHandout: () => openHandout() }),
});

export function rulesInPlay(): Played[] {
  return allRules()
    .filter((rule) => rule.on)
    .map((rule) => ({
      id: rule.id,
      name: ruleName(rule.id),
      variant: rule.variant,
      options: rule.options,
      text: rule.spec.text && [summaryOf(rule), ...linesOf(rule, "details")].join(" "),
    }));
}

function differences(rule: Rule, before: Played, after: Played): string[] {
  const { variant, options } = after;
  const changed = Object.entries(rule.optionSpecs).flatMap(([key, spec]) => {
    const old = before.options[key] ?? spec.initial;
    const value = options[key] ?? spec.initial;
    if (old === value || !isOptionRelevant(spec, variant, options)) return [];
    const words = {
      label: optionLabel(rule, key),
      from: settingText(rule, key, old),
      to: settingText(rule, key, value),
    };
    return t("ruleChanges.option", words);
  });
  if (variant && variant !== before.variant) changed.unshift(`${variantName(rule.id, variant)}.`);
  if (after.text !== before.text) changed.unshift(summaryOf(rule));
  return changed;
}

function changesBetween(before: Played[], after: Played[]): Changes {
  const dropped = before.filter(({ id }) => !after.some((played) => played.id === id)).map(({ name }) => name);
  const changes: Changes = { added: [], changed: [], dropped };
  for (const played of after) {
    const { id, name } = played;
    const rule = findRule(id);
    const old = before.find((other) => other.id === id);
    if (!rule) continue;
    const text = old ? differences(rule, old, played).join(" ") : summaryOf(rule);
    if (!old) changes.added.push({ id, name, text });
    else if (text) changes.changed.push({ id, name, text });
  }
  return changes;
}

/** `earlier` is how the rules stood before this GM began. It counts only if the table has heard nothing yet. */
export const tellOfChanges = defineRequest({
  name: "tellOfChanges",
  schema: s.list(playedSchema),
  async run(earlier, sender) {
    requireGM(sender);
    const rules = rulesInPlay();
    const changes = changesBetween(told.value.rules ?? earlier, rules);
    const names = [...[...changes.added, ...changes.changed].map(({ name }) => name), ...changes.dropped];
    if (!names.length) return;
    await card.post(changes, { summary: t("ruleChanges.summary", { rules: named(names) }) });
    await told.set({ rules });
  },
});

const editors = new Set<EventTarget>();
let earlier: Played[] = [];

async function tell(rules: Played[]): Promise<void> {
  await whenRulesRestored();
  if (game.user.isGM && game.socket.connected) tellOfChanges(rules).catch(logError);
}

/** For a window in which a GM changes the rules: the table is told when it closes. */
export function tellWhenClosed(editor: EventTarget): void {
  if (editors.has(editor) || hasTemporaryRules()) return;
  if (!editors.size) earlier = rulesInPlay();
  editors.add(editor);
  const closed = (): void => {
    editors.delete(editor);
    void tell(earlier);
  };
  editor.addEventListener("close", closed, { once: true });
}

/** What a macro has changed, or a GM who left with the picker open, is told with the next change or at start-up. */
export function watchRuleChanges(): void {
  listen("renderSettingsConfig", tellWhenClosed);
  listen("ready", () => game.user.isActiveGM && tell(rulesInPlay()));
}
