// "Check this world" reports whether each rule that is switched on can work here, as text for a bug report.
import { requireGM } from "../core/requests";
import { sharedJobs, whyBlocked } from "../core/rules/overlap-text";
import { ruleName, type Rule, type RuleId } from "../core/rules/rule";
import { enabledRules, isPresent, needsOf, whenRulesRestored } from "../core/rules/runner";
import type { Actions } from "../foundry/actions";
import { notify } from "../foundry/notify";
import { templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { versions } from "../foundry/versions";
import { HouseWindow } from "../foundry/window";
import { openRehearsal } from "./rehearsal";
import { runStep } from "./rehearsal/stage";
import { withoutManualDice } from "./without-manual-dice";
import { WORLD_CHECK_STEPS } from "./world-check-steps";

export interface Finding {
  id: RuleId;
  ok: boolean;
  text: string;
}

export interface WorldReport {
  versions: string;
  rules: Finding[];
  text: string;
}

async function examine(rule: Rule): Promise<Finding> {
  const { id } = rule;
  const missing = needsOf(rule).filter((path) => !isPresent(path));
  const error = whyBlocked(id) ?? (missing.length ? t("check.missing", { paths: missing.join(", ") }) : undefined);
  if (error) return { id, ok: false, text: error };
  const shared = sharedJobs(rule);
  // Another module that overlaps with the rule would change the step's roll, or post it.
  const step = shared.length ? undefined : WORLD_CHECK_STEPS[id];
  if (!step) return { id, ok: true, text: [t("check.present"), ...shared].join(" ") };
  const { ok, text } = await withoutManualDice(() => runStep(id, step));
  return { id, ok, text: ok ? t("check.tried", { seen: text }) : text };
}

export async function checkWorld(): Promise<WorldReport> {
  requireGM(game.user);
  await whenRulesRestored();
  const rules: Finding[] = [];
  for (const rule of enabledRules()) rules.push(await examine(rule));
  const line = versions();
  const lines = rules.map(({ id, ok, text }) => `${t(ok ? "check.ok" : "check.failed")} ${id}: ${text}`);
  return { versions: line, rules, text: [line, ...lines].join("\n") };
}

export class WorldCheck extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-check",
    position: { width: 640 },
    window: { title: stringKey("check.title"), icon: "fa-solid fa-stethoscope" },
  };

  static override PARTS = { report: { template: templatePath("check") } };

  #text = "";

  protected async view(): Promise<object> {
    const { versions, rules, text } = await checkWorld();
    this.#text = text;
    const failed = rules.filter(({ ok }) => !ok).length;
    return {
      versions,
      failed,
      all: rules.length,
      rules: rules.map((finding) => ({ ...finding, name: ruleName(finding.id) })),
    };
  }

  protected override controls(): Actions {
    return {
      rehearse: openRehearsal,
      again: () => this.render(),
      copy: async () => {
        await game.clipboard.copyPlainText(this.#text);
        notify("info", t("check.copied"));
      },
    };
  }
}
