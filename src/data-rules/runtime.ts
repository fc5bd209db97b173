// Runs a rule that is written as data, as any other rule: it listens through `on`, and has its switch and its entry.
import { FILTER } from "../dnd5e/filter";
import { t } from "../foundry/text";
import { attempt } from "../rulebook/faults";
import { defineRule, type On, type Rule, type RuleSpec } from "../rulebook/rule";
import { reportOccasion, runningClauses } from "./applying";
import { asksAboutTarget, firstUnmet, isCount, type Stop } from "./conditions";
import { restsCounted } from "./counts";
import type { Clause, RuleData } from "./format";
import { remember } from "./history";
import { endLastingEffects } from "./lasting";
import { conditionsText, sentenceOf } from "./sentence";
import { showOnItems } from "./text-rules";
import { effects, isImmediate, paramsOf, triggers, type EffectData, type Occasion, type Trigger } from "./vocabulary";

const MAX_REASON_LENGTH = 200;

/** With those inside others. */
const everyEffect = (list: EffectData[]): EffectData[] =>
  list.flatMap((data) => [data, ...everyEffect(Object.values(data).filter(Array.isArray).flat())]);

const effectsOf = ({ then = [], else: otherwise = [] }: Partial<Clause>): EffectData[] =>
  everyEffect([...then, ...otherwise]);

/** One trigger of a running rule. */
class RunningClause {
  readonly #trigger: Trigger;
  readonly #plain;
  readonly #counts;
  readonly #asksAboutTarget: boolean;

  constructor(
    readonly rule: Rule,
    readonly clause: Clause,
    readonly index: number,
    readonly reason: string,
  ) {
    const trigger = triggers.get(clause.when);
    if (!trigger) throw new Error(t("own.reader.noTrigger", { where: rule.id, trigger: clause.when }));
    const conditions = clause.if ?? [];
    this.#trigger = trigger;
    this.#plain = conditions.filter((condition) => !isCount(condition));
    this.#counts = conditions.filter(isCount);
    this.#asksAboutTarget = conditions.some(asksAboutTarget);
  }

  start(on: On, label: string): void {
    if (this.#counts.length) on.hold(restsCounted);
    for (const id of new Set(effectsOf(this.clause).map((data) => data.do))) effects.get(id)?.start?.(on, this.rule.id);
    this.#trigger.listen(on, {
      rule: this.rule,
      label,
      isMet: (occasion) => this.rule.appliesTo(occasion.actor) && !this.#judge(occasion).stop,
      fire: (occasion) => this.#fire(occasion),
    });
  }

  /** One roll stands for every target, so the conditions must hold against each. */
  #judge(occasion: Occasion): { stop?: Stop; isCounted: boolean } {
    const targets = this.#asksAboutTarget && occasion.targets?.length ? occasion.targets : [occasion.targets?.[0]];
    for (const target of targets) {
      const stop = firstUnmet(this.#plain, { ...occasion, target }, this.rule.id);
      if (stop) return { stop, isCounted: false };
    }
    return { stop: firstUnmet(this.#counts, occasion, this.rule.id), isCounted: this.#counts.length > 0 };
  }

  #fire(occasion: Occasion): Promise<void> | undefined {
    if (!this.rule.appliesTo(occasion.actor)) return undefined;
    const { targets = [], roll } = occasion;
    if (roll || targets.length < 2 || !this.#asksAboutTarget) return this.#fireOnce(occasion);
    return Promise.all(targets.map((target) => this.#fireOnce({ ...occasion, targets: [target] }))).then(
      () => undefined,
    );
  }

  #fireOnce(occasion: Occasion): Promise<void> | undefined {
    const { gives } = this.#trigger;
    const { stop, isCounted } = this.#judge(occasion);
    if (gives.includes("event")) remember(this.rule.id, occasion.actor, stop);
    const branch = stop ? "else" : "then";
    const later: EffectData[] = [];
    for (const data of this.clause[branch] ?? []) {
      const effect = effects.get(data.do);
      if (effect && isImmediate(effect, gives))
        effect.change?.(paramsOf(data), occasion, { rule: this.rule.id, reason: this.reason });
      else later.push(data);
    }
    if (!later.length && !isCounted) return undefined;
    const finish = (card = occasion.card): Promise<void> =>
      this.#finish({ ...occasion, card }, branch, later, isCounted);
    if (!occasion.whenDone) return finish();
    occasion.whenDone((card) => attempt(this.rule.id, () => finish(card)));
    return undefined;
  }

  async #finish(occasion: Occasion, branch: "then" | "else", later: EffectData[], isCounted: boolean): Promise<void> {
    const { actor, targets = [], item, combatant, isSecret, chain } = occasion;
    const plans = later.some((data) => effects.get(data.do)?.plan);
    if (plans || isCounted) {
      const card = plans && targets.length ? await occasion.card?.() : undefined;
      await reportOccasion({
        isCounted,
        isSecret,
        chain,
        rule: this.rule.id,
        clause: this.index,
        branch: plans || this.#trigger.isButton ? branch : undefined,
        actor: actor.uuid,
        targets: targets.map(({ uuid }) => uuid),
        item: item?.uuid ?? undefined,
        combatant: combatant?.uuid ?? undefined,
        card: card?.id ?? undefined,
      });
    }
    for (const data of later) await effects.get(data.do)?.follow?.(paramsOf(data), occasion, this.rule);
  }
}

/** What the rule names that this world lacks, such as a roll table. */
function lackOf(clause: Partial<Clause>): string | undefined {
  if (!game.ready) return undefined;
  return effectsOf(clause)
    .map((data) => effects.get(data.do)?.lacks?.(paramsOf(data)))
    .find(Boolean);
}

interface Wording {
  /** What a changed roll's card says after the rule's name. */
  reason?: string;
  button?: string;
}

/** For the `start` of a rule whose work is a list of clauses. */
export function runClauses(on: On, rule: Rule, clauses: Clause[], { reason, button = "" }: Wording = {}): void {
  runningClauses.set(rule.id, clauses);
  on.stop(() => runningClauses.delete(rule.id));
  for (const [index, clause] of clauses.entries())
    new RunningClause(rule, clause, index, reason ?? (conditionsText(clause.if) || button)).start(on, button);
}

/** Makes a rule of data that the reader has passed. */
export function compile(data: RuleData, more: Partial<RuleSpec> = {}): Rule {
  const { id, name, text = "", when } = data;
  const sentence = sentenceOf(data);
  const [summary = "", ...details] = [...text.split("\n"), sentence].filter(Boolean);
  const rule: Rule = defineRule({
    ...more,
    id,
    text: { name, summary, details: details.join("\n") },
    appliesTo: when ? (data.for ?? "everyone") : undefined,
    needs: [FILTER],
    revision: JSON.stringify(data),
    lacks: () => lackOf(data),
    start(on) {
      if (!when) return showOnItems(on, data);
      const reason = text && text.length <= MAX_REASON_LENGTH ? text.replaceAll("\n", " ") : undefined;
      runClauses(on, rule, [{ ...data, when }], { reason, button: data.button || name });
    },
    release: () => endLastingEffects(id),
  });
  return rule;
}
