// Turns rule data into an ordinary rule, with its own switch and its entry in the handout.
import type { RuleState } from "../core/rules/resolve";
import { AUDIENCES, defineRule, type On, type Rule, type RuleSpec } from "../core/rules/rule";
import { FILTER } from "../dnd5e/filter";
import { abandonedReports } from "./applying";
import { endTimedEffectsOf, expiry } from "./expiry";
import type { Clause, RuleData } from "./format";
import { runningClauses } from "./planning";
import { RunningClause, type ClauseLabels } from "./running-clause";
import { sentenceOf } from "./sentence";
import { showOnItems } from "./text-rules";
import { effects, everyEffect, paramsOf } from "./vocabulary";

const MAX_REASON_LENGTH = 200;

/** Returns a message if the rule names a document that this world does not have, such as a roll table. */
export function missingDocumentOf({ then, else: otherwise }: Partial<Clause>): string | undefined {
  if (!game.ready) return undefined;
  return everyEffect(then, otherwise)
    .map((data) => effects.get(data.do)?.missingDocument?.(paramsOf(data)))
    .find(Boolean);
}

/** Call this from the `start` of a rule that consists of clauses. */
export function runClauses(on: On, rule: Rule, clauses: Clause[], labels: ClauseLabels = {}): void {
  runningClauses.set(rule.id, clauses);
  on.stop(() => runningClauses.delete(rule.id));
  for (const [index, clause] of clauses.entries()) new RunningClause(rule, clause, index, labels).start(on);
}

/** The GM's own text comes first. The generated sentence uses the picker's choice of who the rule applies to. */
function describe(data: RuleData, { appliesTo }: RuleState["options"]): { summary: string; details: string } {
  const sentence = sentenceOf({ ...data, for: AUDIENCES.find((audience) => audience === appliesTo) ?? data.for });
  const [summary = "", ...details] = [...(data.text ?? "").split("\n"), sentence].filter(Boolean);
  return { summary, details: details.join("\n") };
}

/** `data` must have been validated by `readRule`. */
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
    missingDocument: () => missingDocumentOf(data),
    start(on) {
      // Timed effects from before the rule was edited must still expire.
      on.retain(expiry);
      if (!when) return showOnItems(on, data);
      on.retain(abandonedReports);
      const reason = text && text.length <= MAX_REASON_LENGTH ? text.replaceAll("\n", " ") : undefined;
      runClauses(on, rule, [{ ...data, when }], { reason, button: data.button || name });
    },
    onDisable: () => endTimedEffectsOf(id),
  });
  return rule;
}
