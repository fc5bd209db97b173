// Before and after a d20 test.
import type { On } from "../../core/rules/rule";
import { modeOf } from "../../dnd5e/d20-dialog";
import { isCreature, targetAt, type Message5e } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import { activityOf, raiseMinimum, rollerOf, type D20Roll, type ProcessConfig } from "../../dnd5e/rolls";
import { testOn } from "../../dnd5e/tests";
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
import { chainBehind } from "../effects/roll-requests";
import type { Given, Listening, Occasion, Trigger } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { Callbacks } from "./callbacks";
import { listenAfterInitiative, listenBeforeInitiative } from "./initiative";
import { modesOf, type Mode } from "./modes";
import { postings, whenPosting } from "./posting";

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

/** With no dialog, only its card tells: the system then takes the mode from the chat's own setting. */
const isPrivate = ({ roll, message: { rollMode } }: Pick<RolledD20, "roll" | "message">): boolean =>
  !!roll.parent?.whisper.length || (!!rollMode && rollMode !== messageMode("public"));

const about = ({ actor, activity, kind, config, message }: Omit<RolledD20, "roll" | "card">): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  test: { kind, config },
  targets: targetedTokens(),
  chain: chainBehind(message.data),
});

/** What a rule does to a test if it is made in this mode. */
interface Tried extends Mode {
  minimum?: number;
  refusal?: Parameters<Stoppable["refuse"]>;
  whenChosen: (() => void)[];
}

function occasionFor(test: D20Test, tried: Tried): Occasion {
  const { config, costKey, isChosen } = tried;
  const note = (text: string): void => test.note(text, isChosen);
  return {
    ...about(test),
    costKey,
    note,
    test: { kind: test.kind, config },
    refuse: (...refusal) => !!(tried.refusal ??= refusal),
    whenChosen: isChosen && ((work) => void tried.whenChosen.push(work)),
    roll: {
      add: (formula, reason) => test.bonus(formula, reason, isChosen),
      advantage: (reason) => test.advantage(reason, isChosen),
      disadvantage: (reason) => test.disadvantage(reason, isChosen),
      minimum(face, reason) {
        tried.minimum = Math.max(tried.minimum ?? 0, face);
        note(t("own.done.minimum", { face, reason }));
      },
    },
  };
}

/** Returns whether the test is refused. */
function choose(tried: Tried | undefined, { refuse }: Stoppable): boolean {
  for (const work of tried?.whenChosen ?? []) work();
  return !!tried?.refusal && refuse(...tried.refusal);
}

function listenBefore(on: On, { fire, dependsOn }: Listening, kinds: D20Kind[]): void {
  const triedFor = new WeakMap<ProcessConfig, Tried[]>();
  const callbacks = new Callbacks();
  const chosen = (config: ProcessConfig, roll: D20Roll): Tried | undefined =>
    triedFor.get(config)?.find(({ isChosen }) => isChosen?.(modeOf(config, roll)) ?? true);
  on.retain(postings);
  on(beforeD20.only(...kinds), (test) => {
    const all = modesOf(test, dependsOn("roll.ability")).map((mode): Tried => ({ ...mode, whenChosen: [] }));
    triedFor.set(test.config, all);
    // Nothing is waited for, as all that follows comes once the die has fallen.
    for (const tried of all) void fire({ ...occasionFor(test, tried), whenDone: callbacks.for(tried) });
    // There is no point in a dialog if every choice in it is refused.
    if (all.every(({ refusal }) => refusal) && !choose(all[0], test)) for (const tried of all) tried.whenChosen = [];
  });
  on(d20Chosen, (test) => choose(chosen(test.config, test.roll), test));
  on(d20Confirmed.only(...kinds), (roll, config, message) => {
    const tried = chosen(config, roll);
    if (tried?.minimum) raiseMinimum(roll, tried.minimum);
    if (tried) callbacks.storeOn(tried, message);
  });
  on(d20Rolled.only(...kinds), ({ config, roll, card }) => {
    const tried = chosen(config, roll);
    if (tried) callbacks.run(tried, card);
  });
}

function afterOccasion(rolled: Omit<RolledD20, "card">): Occasion {
  const { kind, config, roll } = rolled;
  const ability = config.skill || config.tool ? modeOf(config, roll) : config.ability;
  return {
    ...about(rolled),
    test: { kind, config: { ...config, ability } },
    result: roll,
    isSecret: isPrivate(rolled),
  };
}

/** A posted test, as far as its card tells. */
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
    test: testOn(card),
    targets: stored.length ? stored : targetedTokens(),
    isSecret: card.whisper.length > 0,
    chain: chainBehind(card),
    card: async () => card,
  };
}

function listenAfter(on: On, listening: Listening, kinds: D20Kind[]): void {
  const after = new AfterRoll(listening);
  on.retain(postings);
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

/** Initiative is a d20 test too, but the system rolls it in its own way. */
export const TEST_TRIGGERS = Object.entries(KINDS).flatMap(([name, kinds]): Trigger[] => [
  {
    id: `before-${name}`,
    gives: ["event", "card", "roll", "stoppable", ...givenBy(name), "d20"],
    listen(on, listening) {
      listenBefore(on, listening, kinds);
      if (name === "d20") listenBeforeInitiative(on, listening);
    },
  },
  {
    id: `after-${name}`,
    gives: ["event", "card", "result", ...givenBy(name)],
    listen(on, listening) {
      listenAfter(on, listening, kinds);
      if (name === "d20") listenAfterInitiative(on, listening);
    },
  },
]);
