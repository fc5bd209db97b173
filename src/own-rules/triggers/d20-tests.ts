import type { On } from "../../core/rules/rule";
import { modeOf } from "../../dnd5e/d20-dialog";
import { isCreature, targetAt, type Message5e } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import { activityOf, raiseMinimum, rollerOf, type D20Roll, type ProcessConfig } from "../../dnd5e/rolls";
import { readTestFromMessage } from "../../dnd5e/d20-tests";
import { messageMode } from "../../foundry/messages";
import { t } from "../../foundry/text";
import {
  beforeD20,
  d20Chosen,
  d20Confirmed,
  d20KindOf,
  d20Rerolled,
  d20Rolled,
  type D20Kind,
  type D20Test,
  type RolledD20,
} from "../../game/events/d20";
import type { Stoppable } from "../../game/events/refusals";
import { targetedTokens, tokenOf } from "../../game/grid/tokens";
import { chainOfRoll } from "../effects/roll-requests";
import type { Given, TriggerContext, Occasion, Trigger } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { Callbacks } from "./callbacks";
import { listenAfterInitiative, listenBeforeInitiative } from "./initiative";
import { modesOf, type Mode } from "./modes";
import { postingCallbacks, whenPosting } from "./posting";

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

/**
 * Without a dialog, dnd5e takes the roll mode from the chat's setting, so only the message shows that it is private.
 */
const isPrivate = ({ roll, message: { rollMode } }: Pick<RolledD20, "roll" | "message">): boolean =>
  !!roll.parent?.whisper.length || (!!rollMode && rollMode !== messageMode("public"));

const baseOccasion = ({ actor, activity, kind, config, message }: Omit<RolledD20, "roll" | "card">): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  test: { kind, config },
  targets: targetedTokens(),
  chain: chainOfRoll(message.data),
});

/** What a rule does to a test if it is rolled in this mode. */
interface ModeResult extends Mode {
  minimum?: number;
  refusal?: Parameters<Stoppable["refuse"]>;
  whenChosen: (() => void)[];
}

function occasionFor(test: D20Test, result: ModeResult): Occasion {
  const { config, costKey, isChosen } = result;
  const note = (text: string): void => test.note(text, isChosen);
  return {
    ...baseOccasion(test),
    costKey,
    note,
    test: { kind: test.kind, config },
    refuse: (...refusal) => !!(result.refusal ??= refusal),
    whenChosen: isChosen && ((work) => void result.whenChosen.push(work)),
    roll: {
      add: (formula, reason) => test.bonus(formula, reason, isChosen),
      advantage: (reason) => test.advantage(reason, isChosen),
      disadvantage: (reason) => test.disadvantage(reason, isChosen),
      minimum(face, reason) {
        result.minimum = Math.max(result.minimum ?? 0, face);
        note(t("own.done.minimum", { face, reason }));
      },
    },
  };
}

/** Runs the work for the chosen mode, and returns true if the test is refused. */
function choose(result: ModeResult | undefined, { refuse }: Stoppable): boolean {
  for (const work of result?.whenChosen ?? []) work();
  return !!result?.refusal && refuse(...result.refusal);
}

function listenBefore(on: On, { fire, dependsOn }: TriggerContext, kinds: D20Kind[]): void {
  const resultsByRoll = new WeakMap<ProcessConfig, ModeResult[]>();
  const callbacks = new Callbacks();
  const chosen = (config: ProcessConfig, roll: D20Roll): ModeResult | undefined =>
    resultsByRoll.get(config)?.find(({ isChosen }) => isChosen?.(modeOf(config, roll)) ?? true);
  on.retain(postingCallbacks);
  on(beforeD20.only(...kinds), (test) => {
    const all = modesOf(test, dependsOn("roll.ability")).map((mode): ModeResult => ({ ...mode, whenChosen: [] }));
    resultsByRoll.set(test.config, all);
    // This is not awaited, because everything asynchronous happens after the die is rolled.
    for (const result of all) void fire({ ...occasionFor(test, result), whenDone: callbacks.for(result) });
    // If every mode is refused, the test is stopped before its dialog opens.
    if (all.every(({ refusal }) => refusal) && !choose(all[0], test)) for (const result of all) result.whenChosen = [];
  });
  on(d20Chosen, (test) => choose(chosen(test.config, test.roll), test));
  on(d20Confirmed.only(...kinds), (roll, config, message) => {
    const result = chosen(config, roll);
    if (result?.minimum) raiseMinimum(roll, result.minimum);
    if (result) callbacks.storeOn(result, message);
  });
  on(d20Rolled.only(...kinds), ({ config, roll, card }) => {
    const result = chosen(config, roll);
    if (result) callbacks.run(result, card);
  });
}

function afterOccasion(rolled: Omit<RolledD20, "card">): Occasion {
  const { kind, config, roll } = rolled;
  const ability = config.skill || config.tool ? modeOf(config, roll) : config.ability;
  return {
    ...baseOccasion(rolled),
    test: { kind, config: { ...config, ability } },
    result: roll,
    isSecret: isPrivate(rolled),
  };
}

/** Rebuilds the occasion of a posted test from its card. */
export function occasionOfCard(card: Message5e): Occasion | undefined {
  const result = d20Of(card);
  const actor = result && card.getAssociatedActor();
  if (!result || !isCreature(actor) || isInitiative(card)) return undefined;
  const activity = card.getAssociatedActivity();
  const stored = targetsOf(card).flatMap((target) => tokenOf(targetAt(target.actor)) ?? []);
  return {
    actor,
    result,
    activity,
    item: activity?.item,
    test: readTestFromMessage(card),
    targets: stored.length ? stored : targetedTokens(),
    isSecret: card.whisper.length > 0,
    chain: chainOfRoll(card),
    card: async () => card,
  };
}

function listenAfter(on: On, context: TriggerContext, kinds: D20Kind[]): void {
  const after = new AfterRoll(context);
  on.retain(postingCallbacks);
  on(d20Confirmed.only(...kinds), (roll, config, message) => {
    const [kind, actor] = [d20KindOf(config), rollerOf(config)];
    if (!isCreature(actor)) return;
    const rolled = { kind, actor, roll, config, message, activity: activityOf(config) };
    whenPosting(message, (card) => after.posting(roll, card, afterOccasion(rolled)));
  });
  on(d20Rolled.only(...kinds), (rolled) => after.rolled(rolled.roll, rolled.card, () => afterOccasion(rolled)));
  on(d20Rerolled, async (old, replacement) => {
    const occasion = occasionOfCard(replacement);
    if (occasion && kinds.some((kind) => kind === occasion.test?.kind))
      await after.rerolled(replacement, { ...occasion, result: d20Of(old) }, occasion);
  });
}

/** Initiative is a d20 test too, but dnd5e rolls it differently. */
export const TEST_TRIGGERS = Object.entries(KINDS).flatMap(([name, kinds]): Trigger[] => [
  {
    id: `before-${name}`,
    gives: ["event", "card", "roll", "stoppable", ...givenBy(name), "d20"],
    listen(on, context) {
      listenBefore(on, context, kinds);
      if (name === "d20") listenBeforeInitiative(on, context);
    },
  },
  {
    id: `after-${name}`,
    gives: ["event", "card", "result", ...givenBy(name)],
    listen(on, context) {
      listenAfter(on, context, kinds);
      if (name === "d20") listenAfterInitiative(on, context);
    },
  },
]);
