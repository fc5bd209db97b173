// Works out which triggers a rule listens to, and what they give its conditions and its effects.
import { refuse } from "../foundry/notify";
import type { Clause } from "./format";
import {
  type EffectData,
  effects,
  type Given,
  givenLater,
  givenWithin,
  isImmediate,
  type Trigger,
  triggers,
} from "./vocabulary";

type When = Partial<Pick<Clause, "when" | "optional" | "choice">>;

/** A card that offers a rule comes too late for these. */
const ONLY_AT_ONCE: Given[] = [
  "card",
  "roll",
  "d20",
  "dice",
  "stoppable",
  "use",
  "usage",
  "outcome",
  "unposted",
  "incoming",
  "incoming-healing",
];

export const triggerIdsOf = ({ when }: When): string[] => (when ? [when].flat() : []);

function asOptional(trigger: Trigger): Trigger {
  if (trigger.isButton) return trigger;
  if (trigger.optional) return { ...trigger, ...trigger.optional };
  return { ...trigger, isOffer: true, gives: trigger.gives.filter((given) => !ONLY_AT_ONCE.includes(given)) };
}

/** A trigger that another one includes is left out, or the rule would happen twice. */
export function triggersOf(clause: When): Trigger[] {
  const listed = triggerIdsOf(clause).flatMap((id) => triggers.get(id) ?? []);
  const distinct = listed.filter(({ id }) => !listed.some(({ includes }) => includes?.includes(id)));
  return clause.optional ? distinct.map(asOptional) : distinct;
}

function givenByRule({ when, choice }: When): Given[] {
  const asked: Given[] = !choice ? [] : choice.type === "feature" ? ["item"] : ["choice"];
  return Array.isArray(when) && when.length > 1 ? [...asked, "several"] : asked;
}

/** Conditions can use what any trigger gives. A text rule's conditions select the items that it is shown on. */
export function givenToConditions(clause: When): Given[] {
  const all = triggersOf(clause);
  return all.length ? [...all.flatMap(({ gives }) => gives), ...givenByRule(clause)] : ["item"];
}

/** Effects and their formulas can only use what every trigger gives. */
export function givenToEffects(clause: When): Given[] {
  const [first, ...others] = triggersOf(clause);
  const shared = first?.gives.filter((given) => others.every(({ gives }) => gives.includes(given)));
  return shared ? [...shared, ...givenByRule(clause)] : [];
}

/** A choice is asked for when a button is pressed, on a sheet or on a card. */
export function mayAskChoice(clause: When): boolean {
  const all = triggersOf(clause);
  return all.length > 0 && all.every(({ isButton, isOffer }) => isButton || isOffer);
}

export const mayBeTogether = (clause: When): boolean => triggersOf(clause).some(({ isForMany }) => isForMany);

export function triggerOfReport({ when }: { when?: string }, clause: Clause): Trigger {
  return triggersOf(clause).find(({ id }) => id === (when ?? id)) ?? refuse("request.gone");
}

/** What the trigger gives an effect, and the formulas in it. Those keep their values in a nested effect too. */
export interface EffectScope {
  gives: Given[];
  values: Given[];
  /** The effect is applied at once, so its numbers cannot be rolled. */
  isAtOnce?: boolean;
}

export function scopeOfRule(clause: When): EffectScope {
  const gives = givenToEffects(clause);
  return { gives, values: gives };
}

export function scopeOfEffect(data: EffectData, { gives, values }: EffectScope): EffectScope {
  const effect = effects.get(data.do);
  return {
    gives: givenWithin(data, gives),
    values: givenWithin(data, values),
    isAtOnce: effect && isImmediate(effect, gives),
  };
}

export const scopeOfNested = ({ gives, values }: EffectScope): EffectScope => ({ values, gives: givenLater(gives) });
