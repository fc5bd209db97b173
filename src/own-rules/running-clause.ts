// One trigger of a running rule. It tests the conditions, changes the roll at once, and reports the remaining effects
// to the GM's client.
import { notifyGMOfError, runGuarded } from "../core/rules/errors";
import type { On, Rule } from "../core/rules/rule";
import { isThrowaway, type Creature } from "../dnd5e/documents";
import { isUnidentified } from "../dnd5e/magic-items";
import { Refusal } from "../foundry/notify";
import { t } from "../foundry/text";
import type { Token5e } from "../game/grid/tokens";
import { reportOccasion } from "./applying";
import {
  asksAboutChoice,
  asksAboutTarget,
  countsTriggers,
  countsUses,
  factsIn,
  factsOfClause,
  firstUnmet,
  formulasOfClause,
  isCount,
  type UnmetCondition,
} from "./conditions";
import { blockReasonForEffects, mayBeBlocked } from "./costs";
import { countExceeded, limitReached, spentRefusal, type Span } from "./counts";
import { findCounter } from "./declarations";
import { paramsWith } from "./effects/recipients";
import type { Clause, Condition } from "./format";
import {
  BadFormula,
  captureValues,
  formulaContextOf,
  formulaForRoll,
  itemPathsIn,
  lowestResult,
  reportBadFormula,
  type CapturedValues,
} from "./formulas";
import { recordTrigger } from "./history";
import type { TriggerReport } from "./reports";
import { conditionsText } from "./sentence";
import {
  effects,
  everyEffect,
  fieldsOfType,
  formulasIn,
  isImmediate,
  numberFormulasOf,
  paramsOf,
  type EffectData,
  type Occasion,
  type Trigger,
} from "./vocabulary";

export interface ClauseLabels {
  reason?: string;
  button?: string;
}

type Branch = "then" | "else";

/** A branch's effects, grouped once when the rule starts. */
interface BranchEffects {
  all: EffectData[];
  immediate: EffectData[];
  later: EffectData[];
  mayBeBlocked: boolean;
}

function groupEffects(all: EffectData[] = [], { gives }: Trigger): BranchEffects {
  const immediate = all.filter((data) => {
    const effect = effects.get(data.do);
    return effect && isImmediate(effect, gives);
  });
  return { all, immediate, later: all.filter((data) => !immediate.includes(data)), mayBeBlocked: mayBeBlocked(all) };
}

interface TestResult {
  /** The targets that meet every condition. It is undefined if the conditions are not met at all. */
  met?: Token5e[];
  /** The other targets, and the condition that stopped the first of them. */
  unmet?: { targets: Token5e[]; stop: UnmetCondition };
  isCounted?: boolean;
}

/** The roll is changed, and nothing else happens. The dice chart and the world check roll this way. */
export const asTrial = (occasion: Occasion): Occasion => ({
  ...occasion,
  isTrial: true,
  refuse: undefined,
  whenDone: () => undefined,
});

function whenChosen(occasion: Occasion, work: () => void): void {
  if (occasion.isTrial) return;
  if (occasion.whenChosen) occasion.whenChosen(work);
  else work();
}

/** Returns true if naming a condition on a card would reveal an unidentified item or a hidden counter. */
function isSecretCondition(condition: Condition, { item }: Occasion): boolean {
  const isUnknownItem = !!item && isUnidentified(item);
  return factsIn(condition).some((id) =>
    /^(item|potion)\./.test(id) ? isUnknownItem : findCounter(id.split("counter.")[1] ?? "")?.players === "hidden",
  );
}

export class RunningClause {
  readonly #plain: Condition[];
  readonly #counts: Condition[];
  readonly #asksAboutTarget: boolean;
  readonly #formulas: string[];
  readonly #countsTriggers: boolean;
  readonly #countsUses: boolean;
  readonly #branches: Record<Branch, BranchEffects>;

  constructor(
    readonly rule: Rule,
    readonly clause: Clause,
    readonly index: number,
    readonly labels: ClauseLabels,
    readonly trigger: Trigger,
  ) {
    const conditions = clause.if ?? [];
    this.#plain = conditions.filter((condition) => !isCount(condition));
    this.#counts = conditions.filter(isCount);
    this.#asksAboutTarget = conditions.some(asksAboutTarget);
    this.#formulas = formulasIn(everyEffect(clause.then, clause.else));
    this.#countsTriggers = countsTriggers(clause);
    this.#countsUses = countsUses(clause);
    this.#branches = { then: groupEffects(clause.then, trigger), else: groupEffects(clause.else, trigger) };
  }

  start(on: On): void {
    const { rule, clause, trigger } = this;
    const usesItem = formulasOfClause(clause).flatMap(itemPathsIn).length > 0;
    const read = new Set([...factsOfClause(clause), ...(usesItem ? ["item.level"] : [])]);
    const outcomeOf = (occasion: Occasion): string => {
      const met = this.#testConditions(occasion).met?.map(({ id }) => id);
      return JSON.stringify([met, (met ?? clause.else) && captureValues(this.#formulas, occasion, rule.id)]);
    };
    const own = (occasion: Occasion): Occasion =>
      clause.near || Array.isArray(clause.when) ? { ...occasion, near: clause.near, trigger: trigger.id } : occasion;
    trigger.listen(on, {
      rule,
      clause,
      label: this.labels.button ?? "",
      isMet: (occasion) =>
        rule.appliesTo(occasion.actor) && !!this.#test(own(occasion)).met && !this.#limitReached(occasion.actor),
      fire: (occasion) => this.#fire(own(isThrowaway(occasion.actor) ? asTrial(occasion) : occasion)),
      blockReasonFor: (occasion) => blockReasonForEffects(clause.then ?? [], own(occasion), rule.id),
      isSameFor: (first, second) => outcomeOf(own(first)) === outcomeOf(own(second)),
      dependsOn: (fact) => read.has(fact),
      spentFor: (actor) => this.#limitReached(actor) ?? countExceeded(actor, rule.id, this.#counts),
    });
  }

  #limitReached(actor: Creature): Span | undefined {
    return limitReached(actor, this.rule.id, this.clause.limit);
  }

  /** This leaves out the conditions on how often the rule has triggered. */
  #testConditions(occasion: Occasion): TestResult {
    const { targets = [] } = occasion;
    const tried = this.#asksAboutTarget && targets.length ? targets : [targets[0]];
    const { choice } = this.clause;
    const isChosen =
      !choice || (choice.type === "feature" ? !!occasion.item && !this.trigger.isOffer : !!occasion.choice);
    const conditions = isChosen ? this.#plain : this.#plain.filter((condition) => !asksAboutChoice(condition, choice));
    const stops = tried.map((target) => firstUnmet(conditions, { ...occasion, target }, this.rule.id));
    const stop = stops.find(Boolean);
    if (stop && stops.every(Boolean)) return { unmet: { targets, stop } };
    const others = targets.filter((_target, index) => stops[index]);
    return { met: targets.filter((target) => !others.includes(target)), unmet: stop && { stop, targets: others } };
  }

  #test(occasion: Occasion): TestResult {
    const result = this.#testConditions(occasion);
    if (!result.met || !this.#countsTriggers || occasion.isContinued) return result;
    const stop = firstUnmet(this.#counts, occasion, this.rule.id);
    const isCounted = !countExceeded(occasion.actor, this.rule.id, this.#counts);
    return stop ? { isCounted, unmet: { stop, targets: occasion.targets ?? [] } } : { ...result, isCounted };
  }

  #remember(occasion: Occasion, outcome?: UnmetCondition | string): void {
    if (this.trigger.gives.includes("event"))
      whenChosen(occasion, () => recordTrigger(this.rule.id, occasion.actor, outcome));
  }

  /** Each branch runs once for its targets. They share one roll, so "then" only changes it if all of them match. */
  #fire(occasion: Occasion): Promise<void> | undefined {
    if (!this.rule.appliesTo(occasion.actor)) return void this.#remember(occasion, t("own.notForIt"));
    const { met, unmet, isCounted = false } = this.#test(occasion);
    const forMet = met && { ...occasion, targets: met, ...(unmet && { roll: undefined, outcome: undefined }) };
    const spent = met && !occasion.isContinued && this.#limitReached(occasion.actor);
    const blockReason = spent ? spentRefusal(this.rule.id, spent) : forMet && this.#blockReasonFor(forMet, "then");
    this.#remember(
      occasion,
      blockReason?.message ?? (met && !occasion.roll && !occasion.outcome ? undefined : unmet?.stop),
    );
    const then = forMet && !blockReason ? this.#run(forMet, "then", isCounted) : undefined;
    const forUnmet = unmet && (this.clause.else || isCounted) && { ...occasion, targets: unmet.targets };
    const otherwise =
      forUnmet && !this.#blockReasonFor(forUnmet, "else") ? this.#run(forUnmet, "else", isCounted && !met) : undefined;
    return then && otherwise ? Promise.all([then, otherwise]).then(() => undefined) : (then ?? otherwise);
  }

  /** If no effect is immediate and the rule is not offered first, the GM's client finds any block reason itself. */
  #blockReasonFor(occasion: Occasion, branch: Branch): Refusal | undefined {
    const { id } = this.rule;
    const { all, immediate, later, mayBeBlocked } = this.#branches[branch];
    if (!immediate.length && !(this.trigger.isOffer && !this.clause.choice)) return undefined;
    // With no GM online, nothing can be done to a creature that this user does not own.
    if (later.length && !game.users?.activeGM && !occasion.actor.isOwner) return new Refusal(t("request.noGM"));
    if (!mayBeBlocked) return undefined;
    const blockReason = blockReasonForEffects(occasion.isContinued ? immediate : all, occasion, id);
    if (!(blockReason instanceof BadFormula)) return blockReason;
    // No message may be posted while an actor is being prepared.
    if (this.trigger.gives.includes("event"))
      whenChosen(occasion, () => runGuarded(id, reportBadFormula, id, blockReason));
    else if (game.ready) notifyGMOfError(id, blockReason.message);
    return blockReason;
  }

  #reasonFor(occasion: Occasion): string {
    const { reason, button = "" } = this.labels;
    if (reason !== undefined) return reason;

    const conditions = conditionsText(this.clause.if?.filter((condition) => !isSecretCondition(condition, occasion)));
    return conditions || (this.clause.optional ? t("own.byChoice") : button);
  }

  #change(data: EffectData, occasion: Occasion, values: CapturedValues | undefined): void {
    const context = { ...formulaContextOf(occasion, this.rule.id, []), values };
    const formulas = fieldsOfType(data, "formula").map(([key, formula]) => [key, formulaForRoll(context, formula)]);
    const numbers = numberFormulasOf(data).map(([key, formula]) => [key, lowestResult(context, formula)] as const);
    const reasonFor = (): string => this.#reasonFor(occasion);
    effects.get(data.do)?.change?.({ ...paramsWith(data, numbers), ...Object.fromEntries(formulas) }, occasion, {
      rule: this.rule.id,
      get reason() {
        return reasonFor();
      },
    });
  }

  #run(occasion: Occasion, branch: Branch, isCounted: boolean): Promise<void> | undefined {
    const { all, immediate, later } = this.#branches[branch];
    if (!all.length && !isCounted) return undefined;
    const values = captureValues(this.#formulas, occasion, this.rule.id);
    const plans = later.some((data) => effects.get(data.do)?.plan);
    // The GM's client stops a rule that has triggered itself, so its immediate effects must not happen either.
    const isLoop = plans && !!occasion.chain?.includes(this.rule.id);
    for (const data of isLoop ? [] : immediate) this.#change(data, occasion, values);

    const isReported = plans || isCounted || (branch === "then" && this.#countsUses) || !!occasion.setAmount;
    if (!isReported && !later.length) return undefined;
    const report = isReported ? { ...this.#reportOn(occasion), branch, isCounted, values } : undefined;
    const finish = (card = occasion.card): Promise<void> => this.#finish({ ...occasion, card }, later, report);
    if (!occasion.whenDone) return finish();
    occasion.whenDone((card) => runGuarded(this.rule.id, () => finish(card)), report);
    return undefined;
  }

  #reportOn(occasion: Occasion): TriggerReport {
    const { actor, targets = [], item, combatant, isSecret, chain, step, follows, choice, whenDone } = occasion;
    return {
      follows,
      choice: choice?.value,
      when: occasion.trigger,
      isSecret,
      chain,
      // A report that is stored on a card may be sent twice, and the step lets the GM's client notice that.
      step: step ?? (whenDone && foundry.utils.randomID()),
      rule: this.rule.id,
      clause: this.index,
      actor: actor.uuid,
      targets: targets.map(({ uuid }) => uuid),
      item: item?.uuid ?? undefined,
      combatant: combatant?.uuid ?? undefined,
    };
  }

  async #finish(occasion: Occasion, later: EffectData[], report: TriggerReport | undefined): Promise<void> {
    if (report) await reportOccasion({ ...report, card: (await occasion.card?.())?.id ?? undefined });
    for (const data of later) await effects.get(data.do)?.follow?.(paramsOf(data), occasion, this.rule);
  }
}
