// A rule happens completely or not at all. A roll is changed before the GM's client takes the cost, so the cost is
// checked first.
import { Consequence } from "../core/consequences/consequence";
import { Refusal } from "../foundry/notify";
import { isRandom, paramsWith, possibleTargetsFor, requireReach } from "./effects/recipients";
import { factsInFormula, formulaContextOf, lowestResult, type FormulaContext } from "./formulas";
import { effects, formulasIn, numberFormulasOf, type CheckContext, type EffectData, type Occasion } from "./vocabulary";

type Check = (consequence: Consequence) => void;

/** The costs that rules have already added to a roll or an item use, and that are not paid yet. */
const accepted = new WeakMap<object, Check[]>();

/** Evaluates the formulas that may have no result. */
function checkFormulas(data: EffectData, context: FormulaContext): void {
  const targets = (data.who ?? "self") === "self" && !context.targets.length ? [undefined] : context.targets;
  for (const formula of formulasIn([data]).filter((each) => each.includes("/") || factsInFormula(each).length))
    for (const target of targets) lowestResult(context, formula, target);
}

/** Returns false for effects that always work, such as a fixed bonus, so that a roll need not check them. */
export const mayBeBlocked = (list: EffectData[]): boolean =>
  list.some(({ do: id, who = "self" }) => who !== "self" || effects.get(id)?.check) ||
  formulasIn(list).some((formula) => /[/@]/.test(formula));

/** Returns a refusal if these effects could not all be applied now. */
export function blockReasonForEffects(list: EffectData[], occasion: Occasion, rule: string): Refusal | undefined {
  const { costKey, item } = occasion;
  const subject = formulaContextOf(occasion, rule, formulasIn(list));
  // Who is picked at random is not known yet, so nothing is checked for them.
  const subjectFor = ({ who }: EffectData): FormulaContext => ({
    ...subject,
    targets: isRandom(who) ? [] : possibleTargetsFor(who, subject),
  });
  const check: Check = (consequence) => {
    for (const data of list) {
      const context = { ...subjectFor(data), consequence };
      const lowest: CheckContext["lowest"] = (formula, target) => lowestResult(context, formula, target);
      const effect = effects.get(data.do);
      if (!effect?.check || (data.who && data.who !== "self" && !context.targets.length)) continue;
      const numbers = numberFormulasOf(data).map(([key, formula]) => [key, lowest(formula)] as const);
      effect.check(paramsWith(data, numbers), { ...context, item, lowest, say: () => undefined });
    }
  };
  const checks = [...((costKey && accepted.get(costKey)) ?? []), check];
  try {
    for (const data of list) {
      const context = subjectFor(data);
      if (data.who && data.who !== "self") requireReach(context.targets);
      checkFormulas(data, context);
    }
    if (!list.some((data) => effects.get(data.do)?.check)) return undefined;
    const consequence = new Consequence(rule);
    for (const each of checks) each(consequence);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  if (costKey) accepted.set(costKey, checks);
  return undefined;
}
