// One trigger of a running rule. It tests the conditions, changes the roll at once, and reports the remaining effects
// to the GM's client.
import { notifyGMOfError, runGuarded } from "../core/rules/errors";
import type { On, Rule } from "../core/rules/rule";
import { type Creature, isThrowaway } from "../dnd5e/documents";
import { isUnidentified } from "../dnd5e/magic-items";
import { Refusal } from "../foundry/notify";
import { t } from "../foundry/text";
import type { Token5e } from "../game/grid/tokens";
import { reportOccasion } from "./applying";
import { asksAboutTarget, firstUnmet, isCount, type UnmetCondition } from "./conditions";
import { blockReasonForEffects } from "./costs";
import { countExceeded, limitReached, type Span, spentRefusal } from "./counts";
import { type Clause, type Condition, factsIn } from "./format";
import { BadFormula, itemPathsIn, type ItemValues, itemValuesFor, reportBadFormula, withItemValues } from "./formulas";
import { recordTrigger } from "./history";
import type { TriggerReport } from "./reports";
import { conditionsText } from "./sentence";
import {
  type EffectData,
  effects,
  everyEffect,
  fieldsOfType,
  formulasIn,
  isImmediate,
  type Occasion,
  paramsOf,
  type Trigger,
  triggers,
} from "./vocabulary";

export interface ClauseLabels {
  reason?: string;
  button?: string;
}

type Branch = "then" | "else";

interface TestResult {
  /** The targets that meet every condition. It is undefined if the conditions are not met at all. */
  met?: Token5e[];
  /** The other targets, and the condition that stopped the first of them. */
  unmet?: { targets: Token5e[]; stop: UnmetCondition };
  isCounted?: boolean;
}

/** The dice chart and the world check roll for a temporary creature. The roll is changed, and nothing else happens. */
const asTrial = (occasion: Occasion): Occasion => ({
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

const isAboutItem = (condition: Condition): boolean => factsIn(condition).some((id) => /^(item|potion)\./.test(id));

export class RunningClause {
  readonly #trigger: Trigger;
  readonly #plain: Condition[];
  readonly #counts: Condition[];
  readonly #asksAboutTarget: boolean;
  readonly #formulas: string[];

  constructor(
    readonly rule: Rule,
    readonly clause: Clause,
    readonly index: number,
    readonly labels: ClauseLabels,
  ) {
    const trigger = triggers.get(clause.when);
    if (!trigger) throw new Error(t("own.reader.noTrigger", { where: rule.id, trigger: clause.when }));
    const conditions = clause.if ?? [];
    this.#trigger = trigger;
    this.#plain = conditions.filter((condition) => !isCount(condition));
    this.#counts = conditions.filter(isCount);
    this.#asksAboutTarget = conditions.some(asksAboutTarget);
    this.#formulas = formulasIn(everyEffect(clause.then, clause.else));
  }

  start(on: On): void {
    const { rule, clause } = this;
    for (const id of new Set(everyEffect(clause.then, clause.else).map((data) => data.do)))
      effects.get(id)?.start?.(on, rule.id);
    const read = new Set([
      ...this.#plain.flatMap(factsIn),
      ...(this.#formulas.flatMap(itemPathsIn).length ? ["item.level"] : []),
    ]);
    const outcomeOf = (occasion: Occasion): string =>
      this.#testConditions(occasion)
        .met?.map(({ id }) => id)
        .join() ?? "unmet";
    this.#trigger.listen(on, {
      rule,
      label: this.labels.button ?? "",
      isMet: (occasion) =>
        rule.appliesTo(occasion.actor) && !!this.#test(occasion).met && !this.#limitReached(occasion.actor),
      fire: (occasion) => this.#fire(isThrowaway(occasion.actor) ? asTrial(occasion) : occasion),
      isSameFor: (first, second) => outcomeOf(first) === outcomeOf(second),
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
    const stops = tried.map((target) => firstUnmet(this.#plain, { ...occasion, target }, this.rule.id));
    const stop = stops.find(Boolean);
    if (stop && stops.every(Boolean)) return { unmet: { targets, stop } };
    const others = targets.filter((_target, index) => stops[index]);
    return { met: targets.filter((target) => !others.includes(target)), unmet: stop && { stop, targets: others } };
  }

  #test(occasion: Occasion): TestResult {
    const result = this.#testConditions(occasion);
    if (!result.met || !this.#counts.length) return result;
    const stop = firstUnmet(this.#counts, occasion, this.rule.id);
    const isCounted = !countExceeded(occasion.actor, this.rule.id, this.#counts);
    return stop ? { isCounted, unmet: { stop, targets: occasion.targets ?? [] } } : { ...result, isCounted };
  }

  #remember(occasion: Occasion, outcome?: UnmetCondition | string): void {
    if (this.#trigger.gives.includes("event"))
      whenChosen(occasion, () => recordTrigger(this.rule.id, occasion.actor, outcome));
  }

  /** Each branch runs once for its targets. They share one roll, so "then" only changes it if all of them match. */
  #fire(occasion: Occasion): Promise<void> | undefined {
    if (!this.rule.appliesTo(occasion.actor)) return void this.#remember(occasion, t("own.notForIt"));
    const { met, unmet, isCounted = false } = this.#test(occasion);
    const forMet = met && { ...occasion, targets: met, roll: unmet ? undefined : occasion.roll };
    const spent = met && this.#limitReached(occasion.actor);
    const blockReason = spent ? spentRefusal(this.rule.id, spent) : forMet && this.#blockReasonFor(forMet, "then");
    this.#remember(occasion, blockReason?.message ?? (met && !occasion.roll ? undefined : unmet?.stop));
    const then = forMet && !blockReason ? this.#run(forMet, "then", isCounted) : undefined;
    const forUnmet = unmet && { ...occasion, targets: unmet.targets };
    const otherwise =
      forUnmet && !this.#blockReasonFor(forUnmet, "else") ? this.#run(forUnmet, "else", isCounted && !met) : undefined;
    return then && otherwise ? Promise.all([then, otherwise]).then(() => undefined) : (then ?? otherwise);
  }

  #isImmediate(data: EffectData): boolean {
    const effect = effects.get(data.do);
    return !!effect && isImmediate(effect, this.#trigger.gives);
  }

  /** If no effect is immediate, the GM's client finds any block reason itself. */
  #blockReasonFor(occasion: Occasion, branch: Branch): Refusal | undefined {
    const { id } = this.rule;
    const list = this.clause[branch] ?? [];
    if (!list.some((data) => this.#isImmediate(data))) return undefined;
    const blockReason = blockReasonForEffects(list, occasion, id, itemValuesFor(this.#formulas, occasion));
    if (!(blockReason instanceof BadFormula)) return blockReason;
    // No message may be posted while an actor is being prepared.
    if (this.#trigger.gives.includes("event"))
      whenChosen(occasion, () => runGuarded(id, reportBadFormula, id, blockReason));
    else if (game.ready) notifyGMOfError(id, blockReason.message);
    return blockReason;
  }

  /** Conditions about an unidentified item are left out, because they would reveal what it is. */
  #reasonFor({ item }: Occasion): string {
    const { reason, button = "" } = this.labels;
    if (reason !== undefined) return reason;
    const isSecret = !!item && isUnidentified(item);
    return conditionsText(this.clause.if?.filter((condition) => !isSecret || !isAboutItem(condition))) || button;
  }

  #change(data: EffectData, occasion: Occasion, itemValues: ItemValues | undefined): void {
    const formulas = fieldsOfType(data, "formula").map(([key, formula]) => [key, withItemValues(formula, itemValues)]);
    const reasonFor = (): string => this.#reasonFor(occasion);
    effects.get(data.do)?.change?.({ ...paramsOf(data), ...Object.fromEntries(formulas) }, occasion, {
      rule: this.rule.id,
      get reason() {
        return reasonFor();
      },
    });
  }

  #run(occasion: Occasion, branch: Branch, isCounted: boolean): Promise<void> | undefined {
    const list = this.clause[branch] ?? [];
    if (!list.length && !isCounted) return undefined;
    const itemValues = itemValuesFor(this.#formulas, occasion);
    const later = list.filter((data) => !this.#isImmediate(data));
    const plans = later.some((data) => effects.get(data.do)?.plan);
    // The GM's client stops a rule that has triggered itself, so its immediate effects must not happen either.
    const isLoop = plans && !!occasion.chain?.includes(this.rule.id);
    for (const data of list) if (!isLoop && !later.includes(data)) this.#change(data, occasion, itemValues);

    const isLimited = branch === "then" && !!this.clause.limit;
    const isReported = plans || isCounted || isLimited;
    if (!isReported && !later.length) return undefined;
    const report = isReported ? { ...this.#reportOn(occasion), branch, isCounted, itemValues } : undefined;
    const finish = (card = occasion.card): Promise<void> => this.#finish({ ...occasion, card }, later, report);
    if (!occasion.whenDone) return finish();
    occasion.whenDone((card) => runGuarded(this.rule.id, () => finish(card)), report);
    return undefined;
  }

  #reportOn({ actor, targets = [], item, combatant, isSecret, chain, step, whenDone }: Occasion): TriggerReport {
    return {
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
