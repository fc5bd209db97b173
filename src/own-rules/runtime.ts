// Turns rule data into an ordinary rule, with its own switch and its entry in the handout.
import type { RuleState } from "../core/rules/resolve";
import { AUDIENCES, defineRule, type On, type Rule, type RuleSpec } from "../core/rules/rule";
import { FILTER } from "../dnd5e/filter";
import { abandonedReports } from "./applying";
import { showCounters } from "./counters/controls";
import { counterResets } from "./counters/resets";
import { declaredCounters, declaredStatuses, usesDeclared } from "./declarations";
import { endTimedEffectsOf, expiry } from "./expiry";
import type { Clause, Declarations, RuleData } from "./format";
import { offerStatuses } from "./own-statuses";
import { runningClauses } from "./planning";
import { RunningClause, type ClauseLabels } from "./running-clause";
import { triggersOf } from "./scope";
import { sentenceOf } from "./sentence";
import { showOnItems } from "./text-rules";
import { effects, effectsOfClause, everyEffect, paramsOf } from "./vocabulary";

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
  for (const effect of new Set(clauses.flatMap(effectsOfClause))) effect.start?.(on, rule.id);
  for (const [index, clause] of clauses.entries())
    for (const trigger of triggersOf(clause)) new RunningClause(rule, clause, index, labels, trigger).start(on);
}

/** The GM's own text comes first. The generated sentence uses the picker's choice of who the rule applies to. */
function describe(data: RuleData, { appliesTo }: RuleState["options"]): { summary: string; details: string } {
  const sentence = sentenceOf({ ...data, for: AUDIENCES.find((audience) => audience === appliesTo) ?? data.for });
  const [summary = "", ...details] = [...(data.text ?? "").split("\n"), sentence].filter(Boolean);
  return { summary, details: details.join("\n") };
}

/** A rule shows the counters and offers the statuses that it declares or uses. */
function startDeclared(on: On, rule: Rule, data: RuleData): void {
  const idsOf = (kind: keyof Declarations, all: { id: string }[]): string[] =>
    all.map(({ id }) => id).filter((id) => data[kind]?.some((own) => own.id === id) || usesDeclared(data, kind, id));
  const [counters, ownStatuses] = [idsOf("counters", declaredCounters()), idsOf("statuses", declaredStatuses())];
  if (ownStatuses.length) offerStatuses(on, rule.id, ownStatuses);
  if (!counters.length) return;
  showCounters(on, rule, counters);
  on.retain(counterResets);
}

/** `data` must have been validated by `readRule`. */
export function compile(data: RuleData, more: Partial<RuleSpec> = {}): Rule {
  const { id, name, text = "", when } = data;
  const rule: Rule = defineRule({
    ...more,
    id,
    text: { name, describe: (options) => describe(data, options) },
    appliesTo: when || data.counters?.length ? (data.for ?? "everyone") : undefined,
    checksAudienceItself: true,
    needs: [FILTER],
    revision: JSON.stringify(data),
    blockReason: () => missingDocumentOf(data),
    start(on) {
      // Timed effects from before the rule was edited must still expire.
      on.retain(expiry);
      startDeclared(on, rule, data);
      if (!when) return showOnItems(on, data);
      on.retain(abandonedReports);
      const reason = text && text.length <= MAX_REASON_LENGTH ? text.replaceAll("\n", " ") : undefined;
      runClauses(on, rule, [{ ...data, when }], { reason, button: data.button || name });
    },
    onDisable: () => endTimedEffectsOf(id),
  });
  return rule;
}
