// Runs a rule that is written as data, as any other rule: it listens through `on`, and has its switch and its entry.
import { FILTER } from "../dnd5e/filter";
import { isThrowaway } from "../dnd5e/throwaway";
import { t } from "../foundry/text";
import type { Token5e } from "../play/space";
import { attempt } from "../rulebook/faults";
import { defineRule, type On, type Rule, type RuleSpec } from "../rulebook/rule";
import { reportOccasion, runningClauses } from "./applying";
import { asksAboutTarget, firstUnmet, isCount, type Stop } from "./conditions";
import { restsCounted } from "./counts";
import type { Clause, RuleData } from "./format";
import { remember } from "./history";
import { endLastingEffects, keepLasting } from "./lasting";
import { conditionsText, sentenceOf } from "./sentence";
import { showOnItems } from "./text-rules";
import { effects, isImmediate, paramsOf, triggers, type EffectData, type Occasion, type Trigger } from "./vocabulary";

const MAX_REASON_LENGTH = 200;

/** With those inside others. */
const everyEffect = (list: EffectData[]): EffectData[] =>
  list.flatMap((data) => [data, ...everyEffect(Object.values(data).filter(Array.isArray).flat())]);

const effectsOf = ({ then = [], else: otherwise = [] }: Partial<Clause>): EffectData[] =>
  everyEffect([...then, ...otherwise]);

/** The dice chart and the world check roll for nobody: the roll is changed, and nothing else comes of it. */
const asTrial = (occasion: Occasion): Occasion => ({
  ...occasion,
  isAlternative: true,
  refuse: undefined,
  whenDone: () => undefined,
});

interface Verdict {
  /** The targets against which every condition holds; undefined if they hold in no way. */
  met?: Token5e[];
  /** The others, and what stopped the first of them; undefined if nothing did. */
  unmet?: { targets: Token5e[]; stop: Stop };
  isCounted: boolean;
}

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
      isMet: (occasion) => this.rule.appliesTo(occasion.actor) && !!this.#judge(occasion).met,
      fire: (occasion) => this.#fire(isThrowaway(occasion.actor) ? asTrial(occasion) : occasion),
    });
  }

  #judge(occasion: Occasion): Verdict {
    const { targets = [] } = occasion;
    const tried = this.#asksAboutTarget && targets.length ? targets : [targets[0]];
    const stops = tried.map((target) => firstUnmet(this.#plain, { ...occasion, target }, this.rule.id));
    const stop = stops.find(Boolean);
    if (stop && stops.every(Boolean)) return { unmet: { targets, stop }, isCounted: false };
    const isCounted = this.#counts.length > 0;
    const tooOften = firstUnmet(this.#counts, occasion, this.rule.id);
    if (tooOften) return { unmet: { targets, stop: tooOften }, isCounted };
    const others = targets.filter((_target, index) => stops[index]);
    const met = targets.filter((target) => !others.includes(target));
    return { met, isCounted, unmet: stop && { stop, targets: others } };
  }

  /** Each branch runs once, for its targets. One roll stands for them all, so "then" changes it only if all are met. */
  #fire(occasion: Occasion): Promise<void> | undefined {
    const { rule } = this;
    if (!rule.appliesTo(occasion.actor)) return undefined;
    const { met, unmet, isCounted } = this.#judge(occasion);
    if (this.#trigger.gives.includes("event") && !occasion.isAlternative)
      remember(rule.id, occasion.actor, met && !occasion.roll ? undefined : unmet?.stop);
    const then =
      met && this.#run({ ...occasion, targets: met, roll: unmet ? undefined : occasion.roll }, "then", isCounted);
    const otherwise = unmet && this.#run({ ...occasion, targets: unmet.targets }, "else", isCounted && !met);
    return then && otherwise ? Promise.all([then, otherwise]).then(() => undefined) : (then ?? otherwise);
  }

  #run(occasion: Occasion, branch: "then" | "else", isCounted: boolean): Promise<void> | undefined {
    const { gives } = this.#trigger;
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
    const { actor, targets = [], item, combatant, isSecret, chain, step } = occasion;
    const plans = later.some((data) => effects.get(data.do)?.plan);
    if (plans || isCounted) {
      const card = plans && targets.length ? await occasion.card?.() : undefined;
      await reportOccasion({
        isCounted,
        isSecret,
        chain,
        step,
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
      // What it gave before it was rewritten must still end.
      keepLasting(on);
      if (!when) return showOnItems(on, data);
      const reason = text && text.length <= MAX_REASON_LENGTH ? text.replaceAll("\n", " ") : undefined;
      runClauses(on, rule, [{ ...data, when }], { reason, button: data.button || name });
    },
    release: () => endLastingEffects(id),
  });
  return rule;
}
