// A rule happens completely or not at all. A roll is changed before the GM's client takes the cost, so the cost is
// checked first.
import { Consequence } from "../core/consequences/consequence";
import { isTarget } from "../dnd5e/documents";
import { Refusal } from "../foundry/notify";
import { requireReach } from "./effects/recipients";
import { lowestResult, type ItemValues } from "./formulas";
import { effects, formulasIn, paramsOf, type Checking, type EffectData, type Occasion } from "./vocabulary";

type Check = (consequence: Consequence) => void;

/** The costs that rules have already added to a roll or an item use, and that are not paid yet. */
const accepted = new WeakMap<object, Check[]>();

/** Returns a refusal if these effects could not all be applied now. */
export function blockReasonForEffects(
  list: EffectData[],
  occasion: Occasion,
  rule: string,
  itemValues?: ItemValues,
): Refusal | undefined {
  const { actor, costKey } = occasion;
  const targets = (occasion.targets ?? []).map((token) => token.actor).filter(isTarget);
  const subject = { rule, actor, targets, itemValues };
  const lowest: Checking["lowest"] = (formula, target) => lowestResult(subject, formula, target);
  const check: Check = (consequence) => {
    const checking = { ...subject, consequence, lowest, say: () => undefined };
    for (const data of list) effects.get(data.do)?.check?.(paramsOf(data), checking);
  };
  const checks = [...((costKey && accepted.get(costKey)) ?? []), check];
  try {
    if (list.some((data) => data.who === "target")) requireReach(targets);
    for (const formula of formulasIn(list).filter((each) => each.includes("/")))
      for (const target of targets.length ? targets : [undefined]) lowest(formula, target);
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
