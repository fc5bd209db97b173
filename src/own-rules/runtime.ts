// Runs a rule that is written as data, as any other rule: it listens through `on`, and has its switch and its entry.
import type { RuleState } from "../core/rules/resolve";
import { AUDIENCES, defineRule, type On, type Rule, type RuleSpec } from "../core/rules/rule";
import { FILTER } from "../dnd5e/filter";
import { leftReports } from "./applying";
import { endTimedEffectsOf, expiry } from "./expiry";
import type { Clause, RuleData } from "./format";
import { runningClauses } from "./planning";
import { RunningClause, type Wording } from "./running-clause";
import { sentenceOf } from "./sentence";
import { showOnItems } from "./text-rules";
import { effects, everyEffect, paramsOf } from "./vocabulary";

const MAX_REASON_LENGTH = 200;

/** What the rule names that this world lacks, such as a roll table. */
export function lackOf({ then, else: otherwise }: Partial<Clause>): string | undefined {
  if (!game.ready) return undefined;
  return everyEffect(then, otherwise)
    .map((data) => effects.get(data.do)?.lacks?.(paramsOf(data)))
    .find(Boolean);
}

/** For the `start` of a rule whose work is a list of clauses. */
export function runClauses(on: On, rule: Rule, clauses: Clause[], wording: Wording = {}): void {
  runningClauses.set(rule.id, clauses);
  on.stop(() => runningClauses.delete(rule.id));
  for (const [index, clause] of clauses.entries()) new RunningClause(rule, clause, index, wording).start(on);
}

/** The GM's own text comes first. The sentence follows the picker's choice of whom the rule is for. */
function describe(data: RuleData, { appliesTo }: RuleState["options"]): { summary: string; details: string } {
  const sentence = sentenceOf({ ...data, for: AUDIENCES.find((audience) => audience === appliesTo) ?? data.for });
  const [summary = "", ...details] = [...(data.text ?? "").split("\n"), sentence].filter(Boolean);
  return { summary, details: details.join("\n") };
}

/** Makes a rule of data that the reader has passed. */
export function compile(data: RuleData, more: Partial<RuleSpec> = {}): Rule {
  const { id, name, text = "", when } = data;
  const rule: Rule = defineRule({
    ...more,
    id,
    text: { name, describe: (options) => describe(data, options) },
    appliesTo: when ? (data.for ?? "everyone") : undefined,
    checksAudienceItself: true,
    needs: [FILTER],
    revision: JSON.stringify(data),
    missingDocument: () => lackOf(data),
    start(on) {
      // What it gave before it was rewritten must still end.
      on.retain(expiry);
      if (!when) return showOnItems(on, data);
      on.retain(leftReports);
      const reason = text && text.length <= MAX_REASON_LENGTH ? text.replaceAll("\n", " ") : undefined;
      runClauses(on, rule, [{ ...data, when }], { reason, button: data.button || name });
    },
    onDisable: () => endTimedEffectsOf(id),
  });
  return rule;
}
