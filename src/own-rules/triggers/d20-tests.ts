// Triggers for d20 tests: attacks, checks, saving throws and death saves.
import type { On } from "../../core/rules/rule";
import { isCreature } from "../../dnd5e/documents";
import { d20Of } from "../../dnd5e/rerolls";
import { RESULT_STAGES, resultBefore } from "../../dnd5e/roll-results";
import { activityOf, rollerOf } from "../../dnd5e/rolls";
import { d20Confirmed, type D20Kind, d20KindOf, d20Rerolled, d20Rolled } from "../../game/events/d20";
import { creatureOf, tokenOf } from "../../game/grid/tokens";
import { type DecidedD20, resultSteps } from "../../game/rolls/results";
import { asTrial } from "../running-clause";
import {
  type Effect,
  effectsOfClause,
  type Given,
  type Occasion,
  type PendingResult,
  type Trigger,
  type TriggerContext,
} from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { listenBefore } from "./before-test";
import { GIVEN_ON_CARD, listenOnCards } from "./buttons";
import { listenAfterInitiative, listenBeforeInitiative } from "./initiative";
import { postingCallbacks, whenPosting } from "./posting";
import { occasionOfCard, occasionOfRoll } from "./test-occasions";

const CHECKS: D20Kind[] = ["check", "skill", "tool"];
const SAVES: D20Kind[] = ["save", "concentration"];

const KINDS: Record<string, D20Kind[]> = {
  attack: ["attack"],
  check: CHECKS,
  save: SAVES,
  "death-save": ["death"],
  d20: ["attack", ...CHECKS, ...SAVES, "death"],
};

const givenBy = (name: string): Given[] =>
  name === "attack" ? ["test", "target", "attack", "item"] : ["test", "target"];

/** Returns the step in which a rule changes a test's result, if it does. */
function resultStepOf({ clause }: TriggerContext): Effect["resultStep"] {
  const steps = effectsOfClause(clause).map(({ resultStep }) => resultStep);
  return (["adjust", "decide"] as const).find((step) => steps.includes(step));
}

/** This only changes the result. The rest of the rule happens with those of other rules, once the test is posted. */
function changeResult({ roll, source, change }: DecidedD20, { rule, fire }: TriggerContext, kinds: D20Kind[]): void {
  const occasion = source instanceof ChatMessage ? occasionOfCard(source) : occasionOfRoll(source);
  if (!occasion || !kinds.some((kind) => kind === occasion.test?.kind)) return;
  const outcome: PendingResult = {
    force: (forced, text) => change(async () => ({ text, rule: rule.id, outcome: forced })),
    add: (key, formula, describe) =>
      change(async () => {
        const amount = Math.trunc((await Roll.create(formula, occasion.actor.getRollData()).evaluate()).total);
        return { rule: rule.id, text: describe(amount), [key]: amount };
      }),
  };
  void fire(asTrial({ ...occasion, outcome, result: roll, costKey: roll }));
}

function listenAfter(on: On, context: TriggerContext, kinds: D20Kind[]): void {
  const after = new AfterRoll(context);
  const step = resultStepOf(context);
  // A rule that changes the result goes by the roll as it found it. Any other rule goes by the final result.
  const seen = (occasion: Occasion): Occasion =>
    step && occasion.result ? { ...occasion, result: resultBefore(occasion.result, RESULT_STAGES[step]) } : occasion;
  on.retain(postingCallbacks);
  if (step) on(resultSteps[step], (test) => changeResult(test, context, kinds));
  on(d20Confirmed.only(...kinds), (roll, config, message) => {
    const [kind, actor] = [d20KindOf(config), rollerOf(config)];
    if (!isCreature(actor)) return;
    const rolled = { kind, actor, roll, config, message, activity: activityOf(config) };
    whenPosting(message, (card) => after.posting(roll, card, seen(occasionOfRoll(rolled))));
  });
  on(d20Rolled.only(...kinds), (rolled) => after.rolled(rolled.roll, rolled.card, () => seen(occasionOfRoll(rolled))));
  on(d20Rerolled, async (old, replacement) => {
    const occasion = occasionOfCard(replacement);
    if (occasion && kinds.some((kind) => kind === occasion.test?.kind))
      await after.rerolled(replacement, seen({ ...occasion, result: d20Of(old) }), seen(occasion));
  });
}

/** Turns an attacker's occasion into one for each defender. They share a roll, which only changes if all of them match. */
function defendersOf(attack: Occasion, { isMet }: TriggerContext): Occasion[] {
  const targets = [tokenOf(attack.actor) ?? []].flat();
  const all = (attack.targets ?? [])
    .flatMap((token) => creatureOf(token) ?? [])
    .map((actor) => ({ ...attack, actor, targets }));
  const changesRoll = all.length === 1 || all.every(isMet);
  return all.map((occasion, index) => (changesRoll && !index ? occasion : { ...occasion, roll: undefined }));
}

const GIVEN_BEFORE: Given[] = ["event", "card", "roll", "stoppable"];

/** Initiative is a d20 test too, but dnd5e rolls it differently, and it has no result to change. */
function triggersFor(name: string, kinds: D20Kind[]): Trigger[] {
  const isAny = name === "d20";
  const includes = (prefix: string): string[] =>
    isAny ? ["attack", "check", "save", "death-save", "initiative"].map((other) => `${prefix}-${other}`) : [];
  const gives: Given[] = [...GIVEN_BEFORE, ...givenBy(name), "d20"];
  const before: Trigger = {
    id: `before-${name}`,
    gives,
    includes: includes("before"),
    listen(on, context) {
      listenBefore(on, context, kinds);
      if (isAny) listenBeforeInitiative(on, context);
    },
    optional: {
      gives,
      listen: (on, context) =>
        listenBefore(on, context, isAny ? [...kinds, "initiative"] : kinds, { hasCheckbox: true }),
    },
  };
  const after: Trigger = {
    id: `after-${name}`,
    gives: ["event", "card", "result", ...givenBy(name), "margin", "outcome", "unposted"],
    includes: includes("after"),
    listen(on, context) {
      listenAfter(on, context, kinds);
      if (isAny && !resultStepOf(context)) listenAfterInitiative(on, context);
    },
    optional: {
      gives: [...GIVEN_ON_CARD, ...givenBy(name)],
      isButton: true,
      listen: (on, context) => listenOnCards(on, context, kinds),
    },
  };
  return [before, after];
}

export const TEST_TRIGGERS: Trigger[] = [
  ...Object.entries(KINDS).flatMap(([name, kinds]) => triggersFor(name, kinds)),
  {
    id: "before-attacked",
    gives: [...GIVEN_BEFORE, "target", "attack", "item", "d20"],
    isAboutTarget: true,
    listen: (on, context) =>
      listenBefore(on, context, ["attack"], { subjectsOf: (attack) => defendersOf(attack, context) }),
  },
];
