// When a rule throws, the GM is told which rule it was, and the other rules continue.
import { MODULE_ID } from "../../foundry/module";
import { logError, notify, reasonOf, Refusal } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { findRule, ruleName, type RuleId } from "./rule";

const CHANNEL = `module.${MODULE_ID}`;
const QUIET_MILLISECONDS = 60_000;
const MAX_REASON_LENGTH = 200;

const lastReported = new Map<RuleId, number>();

/** An error in a render hook repeats many times, so each rule is reported at most once a minute. */
export function notifyGMOfError(rule: RuleId, reason: string): void {
  if (Date.now() - (lastReported.get(rule) ?? 0) < QUIET_MILLISECONDS) return;
  lastReported.set(rule, Date.now());
  if (game.user.isGM) notify("error", t("fault", { rule: ruleName(rule), reason: reason.slice(0, MAX_REASON_LENGTH) }));
  else game.socket.emit(CHANNEL, { fault: rule, reason });
}

export function reportRuleError(rule: RuleId, error: unknown): void {
  if (error instanceof Refusal) return notify("warn", error.message);
  logError(error);
  if (game.ready) notifyGMOfError(rule, reasonOf(error));
  else Hooks.once("ready", () => notifyGMOfError(rule, reasonOf(error)));
}

/** Calls a rule's function. If it throws or rejects, the error is reported and the result is undefined. */
export function runGuarded<Args extends unknown[]>(
  rule: RuleId,
  work: (...args: Args) => unknown,
  ...args: Args
): unknown {
  try {
    const result = work(...args);
    return result instanceof Promise ? result.catch((error) => reportRuleError(rule, error)) : result;
  } catch (error) {
    return reportRuleError(rule, error);
  }
}

export function receiveRuleErrors(): void {
  game.socket.on(CHANNEL, (data: { fault?: unknown; reason?: unknown } | null) => {
    const rule = findRule(String(data?.fault));
    if (rule && game.user.isGM) notifyGMOfError(rule.id, String(data?.reason));
  });
}
