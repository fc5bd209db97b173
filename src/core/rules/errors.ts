// A rule that throws is reported to the GM by name, and everything else goes on.
import { MODULE_ID } from "../../foundry/module";
import { logError, notify, reasonOf, Refusal } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { findRule, ruleName, type RuleId } from "./rule";

const CHANNEL = `module.${MODULE_ID}`;
const QUIET_MILLISECONDS = 60_000;
const MAX_REASON_LENGTH = 200;

const lastTold = new Map<RuleId, number>();

/** A fault in a render hook comes many times over, so each rule is named once a minute at most. */
export function notifyGMOfError(rule: RuleId, reason: string): void {
  if (Date.now() - (lastTold.get(rule) ?? 0) < QUIET_MILLISECONDS) return;
  lastTold.set(rule, Date.now());
  if (game.user.isGM) notify("error", t("fault", { rule: ruleName(rule), reason: reason.slice(0, MAX_REASON_LENGTH) }));
  else game.socket.emit(CHANNEL, { fault: rule, reason });
}

export function reportRuleError(rule: RuleId, error: unknown): void {
  if (error instanceof Refusal) return notify("warn", error.message);
  logError(error);
  if (game.ready) notifyGMOfError(rule, reasonOf(error));
  else Hooks.once("ready", () => notifyGMOfError(rule, reasonOf(error)));
}

/** Runs a piece of a rule. If it throws or rejects, that is reported and the result is undefined. */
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
