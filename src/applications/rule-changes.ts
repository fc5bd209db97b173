// Posts one card that tells the table what changed in its rules, when the GM has finished editing them.
import { Card } from "../core/cards/card";
import { defineRequest, requireGM } from "../core/requests";
import { allRules, ruleName } from "../core/rules/rule";
import { hasTemporaryRules, whenRulesRestored } from "../core/rules/runner";
import { optionValuesSchema } from "../core/rules/sets";
import { listen } from "../foundry/hooks";
import { logError } from "../foundry/notify";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";
import { listOf, t } from "../foundry/text";
import { openHandout } from "./open";

const activeRuleSchema = s.object({
  id: s.string(),
  name: s.string(),
  variant: s.nullable(s.string()),
  options: optionValuesSchema,
  /** The description of an own rule. */
  text: s.optional(s.string()),
});

export type ActiveRule = s.Infer<typeof activeRuleSchema>;

const lineSchema = s.object({ id: s.string(), name: s.string(), text: s.string() });
const changesSchema = s.object({ added: s.list(lineSchema), changed: s.list(lineSchema), dropped: s.list(s.string()) });

export type RuleDifferences = s.Infer<typeof changesSchema>;

/** The rules as they were last announced. */
const announced = new WorldSetting("rulesTold", s.object({ rules: s.optional(s.list(activeRuleSchema)) }), {});

/** If more rules than this are added, the card lists their names, and unfolds to their summaries. */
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

const asOneLine = ({ summary, details = "" }: { summary: string; details?: string }): string =>
  `${summary}\n${details}`.trim().replaceAll(/\s*\n\s*/g, " ");

export function activeRules(): ActiveRule[] {
  return allRules()
    .filter((rule) => rule.on)
    .map((rule) => ({
      id: rule.id,
      name: ruleName(rule.id),
      variant: rule.variant,
      options: rule.options,
      text: rule.spec.text && asOneLine(rule.spec.text.describe(rule.options)),
    }));
}

/** `earlier` has the rules from before this GM started editing. It is only used if nothing was ever announced. */
export const announceChanges = defineRequest({
  name: "tellOfChanges",
  schema: s.list(activeRuleSchema),
  async run(earlier, sender) {
    requireGM(sender);
    const { changesBetween } = await import("./rule-change-lines");
    const rules = activeRules();
    const changes = changesBetween(announced.value.rules ?? earlier, rules);
    const names = [...[...changes.added, ...changes.changed].map(({ name }) => name), ...changes.dropped];
    if (!names.length) return;
    await card.post(changes, { summary: t("ruleChanges.summary", { rules: named(names) }) });
    await announced.set({ rules });
  },
});

const editors = new Set<EventTarget>();
let earlier: ActiveRule[] = [];

async function announce(rules: ActiveRule[]): Promise<void> {
  await whenRulesRestored();
  if (game.user.isGM && game.socket.connected) announceChanges(rules).catch(logError);
}

/** Announces the changes when a window in which the GM edits the rules is closed. */
export function announceOnClose(editor: EventTarget): void {
  if (editors.has(editor) || hasTemporaryRules()) return;
  if (!editors.size) earlier = activeRules();
  editors.add(editor);
  const closed = (): void => {
    editors.delete(editor);
    void announce(earlier);
  };
  editor.addEventListener("close", closed, { once: true });
}

/** Changes by a macro, or by a GM who left with the picker open, are announced with the next change or at start-up. */
export function watchRuleChanges(): void {
  listen("renderSettingsConfig", announceOnClose);
  listen("ready", () => game.user.isActiveGM && announce(activeRules()));
}
