// Rules change the result of a d20 test here, either before it is posted or afterwards on its card.
import type { Consequence } from "../../core/consequences/consequence";
import { GameEvent, Subscription } from "../../core/events";
import { countForcedDeathSave } from "../../dnd5e/death";
import { isCreature, type Message5e } from "../../dnd5e/documents";
import { changesForD20, d20Of, parseRolledD20 } from "../../dnd5e/rerolls";
import {
  applyForcedOutcomes,
  RESULT_STAGES,
  type ResultChange,
  resultChangesOf,
  setResultChanges,
  withResultChanges,
} from "../../dnd5e/roll-results";
import { activityOf, type D20Roll, type MessageConfig, type ProcessConfig, rollerOf } from "../../dnd5e/rolls";
import { wrap } from "../../dnd5e/wrap";
import { refuse } from "../../foundry/notify";
import { d20KindOf, d20Rerolled, type RolledD20 } from "../events/d20";
import { updated } from "../events/documents";

export interface DecidedD20 {
  roll: D20Roll;
  /** How the test was rolled or, for a reroll, the card that it replaces. */
  source: Omit<RolledD20, "card"> | Message5e;
  /** `getChange` is called once every rule of this step has seen the roll. It may roll dice. */
  change(getChange: () => Promise<Omit<ResultChange, "stage">>): void;
}

const deciding = new Subscription(
  (on) =>
    on.hook("dnd5e.rollDeathSave", ([roll], details) => roll && countForcedDeathSave(roll, details), { first: true }),
  ["CONFIG.Dice.D20Roll.buildEvaluate"],
);

/** These are emitted in this order on the rolling client, after the die is rolled and before anything reads it. */
export const resultSteps = {
  /** The total or the DC is changed. */
  adjust: new GameEvent<[test: DecidedD20]>(deciding),
  /** The test is made a success, a failure or a critical. */
  decide: new GameEvent<[test: DecidedD20]>(deciding),
};

export async function decideResult(roll: D20Roll, source: DecidedD20["source"]): Promise<void> {
  for (const step of ["adjust", "decide"] as const) {
    const wanted: Parameters<DecidedD20["change"]>[0][] = [];
    resultSteps[step].emit({ roll, source, change: (getChange) => wanted.push(getChange) });
    for (const getChange of wanted)
      setResultChanges(roll, [...resultChangesOf(roll), { ...(await getChange()), stage: RESULT_STAGES[step] }]);
  }
}

async function decideEvaluated([roll]: D20Roll[], config: ProcessConfig, message: MessageConfig): Promise<void> {
  const actor = rollerOf(config);
  if (roll && isCreature(actor) && config.evaluate !== false)
    await decideResult(roll, { roll, actor, config, message, kind: d20KindOf(config), activity: activityOf(config) });
}

/** dnd5e has no hook between evaluating a roll and posting it. Call this once, at `init`. */
export function watchResults(): void {
  applyForcedOutcomes();
  wrap<unknown, typeof decideEvaluated>("CONFIG.Dice.D20Roll.buildEvaluate", (wrapped, ...args) =>
    deciding.isActive ? wrapped(...args).then(() => decideEvaluated(...args)) : wrapped(...args),
  );
}

/** This update option has a card's rolls before and after a change, so that an Undo of it is noticed too. */
const BOTH_ROLLS = "houseRulesRolls";

const plannedRolls = new WeakMap<Consequence, { roll: D20Roll; options: { [BOTH_ROLLS]: string[] } }>();

/** Plans a change to the result of a posted test. */
export function planResultChange(consequence: Consequence, card: Message5e, change: Omit<ResultChange, "stage">): void {
  const first = d20Of(card) ?? refuse("request.gone");
  const { roll: old, options } = plannedRolls.get(consequence) ?? {
    roll: first,
    options: { [BOTH_ROLLS]: [JSON.stringify(first)] },
  };
  const roll = withResultChanges(old, [...resultChangesOf(old), { ...change, stage: RESULT_STAGES.posted }]);
  options[BOTH_ROLLS][1] = JSON.stringify(roll);
  plannedRolls.set(consequence, { roll, options });
  consequence.update(card, changesForD20(card, roll), { options });
}

/** A rule that changes posted results retains this. It emits `d20Rerolled` for each change, and for its Undo. */
export const postedResults = new Subscription((on) =>
  on(updated("ChatMessage"), (card, { options }) => {
    const both = options[BOTH_ROLLS];
    if (!Array.isArray(both) || !(card.author?.active ? card.isAuthor : game.user.isActiveGM)) return;
    const count = resultChangesOf(d20Of(card)).length;
    const old = both.map(parseRolledD20).find((roll) => resultChangesOf(roll).length !== count);
    if (old) d20Rerolled.emit(card.clone(changesForD20(card, old), { keepId: true }) as Message5e, card);
  }),
);
