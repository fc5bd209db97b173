// Triggers for turns, rounds, fights, rests and the passing of time.
import type { GameEvent } from "../../core/events";
import { runGuarded } from "../../core/rules/errors";
import type { On } from "../../core/rules/rule";
import { party } from "../../dnd5e/creatures";
import { type Creature, isCreature } from "../../dnd5e/documents";
import { restTypeOn } from "../../dnd5e/rests";
import { originalOf, uniqueCreatures } from "../../dnd5e/transformation";
import type { Combatant5e } from "../../foundry/combat";
import { combatJoined } from "../../game/combat/combats";
import { fallOf } from "../../game/dying/record";
import { beforeCreate } from "../../game/events/documents";
import { restSteps, typeAskedFor } from "../../game/events/rests";
import { timePassed } from "../../game/events/world";
import { creatureOf } from "../../game/grid/tokens";
import { creaturesWithCounters } from "../counters/values";
import { afterExpiry } from "../expiry";
import { storeReports } from "../reports";
import { appliedName, wasApplied } from "../steps";
import type { Given, Occasion, Trigger, TriggerContext } from "../vocabulary";
import { Callbacks } from "./callbacks";

const isAlive = (actor: unknown): actor is Creature => isCreature(actor) && fallOf(actor).phase !== "dead";

function onTurn(id: string, event: GameEvent<[combatant: Combatant5e, round: number]>, suffix = ""): Trigger {
  return {
    id,
    gives: ["event", "combatant"],
    isGMOnly: true,
    listen: (on, { fire }) =>
      on(event, (combatant, round) => {
        const { actor } = combatant;
        return isAlive(actor) ? fire({ actor, combatant, step: `${combatant.id} ${round}${suffix}` }) : undefined;
      }),
  };
}

type FireFor = (actor: unknown, step: string, more?: Partial<Occasion>) => Promise<void> | undefined;

/** For a rule that is `together`, all creatures share one step, so it only applies to the first of them. */
const forMany = (
  id: string,
  gives: Given[],
  listen: (on: On, fireFor: FireFor, context: TriggerContext) => void,
): Trigger => ({
  id,
  gives: ["event", ...gives],
  isGMOnly: true,
  isForMany: true,
  listen(on, context) {
    const { rule, clause, fire } = context;
    const fireFor: FireFor = async (actor, event, more) => {
      if (!isAlive(actor) || !rule.appliesTo(actor)) return;
      const step = [id, event, !clause.together && originalOf(actor).uuid].filter(Boolean).join(" ");
      // One creature's refusal must not stop the rule for the others.
      if (!wasApplied(appliedName(rule.id, step))) await runGuarded(rule.id, fire, { ...more, actor, step });
    };
    listen(on, fireFor, context);
  },
});

/** Time passes for the party, for the creatures on the active scene, and for any other whose counters have changed. */
function creaturesInPlay(): Creature[] {
  const present = game.scenes.active?.tokens.contents.flatMap((token) => creatureOf(token) ?? []) ?? [];
  return uniqueCreatures([...party(), ...present, ...creaturesWithCounters()]);
}

const beforeRest: Trigger = {
  id: "before-rest",
  gives: ["event", "rest", "card", "stoppable"],
  listen(on, { fire }) {
    const callbacks = new Callbacks();
    on(restSteps.asked, ({ actor, config, note, refuse }) => {
      callbacks.forget(actor);
      if (isCreature(actor))
        void fire({ actor, note, refuse, rest: typeAskedFor(config), costKey: config, whenDone: callbacks.for(actor) });
    });
    on(beforeCreate("ChatMessage").only("other"), (card) => {
      const actor = restTypeOn(card) && card.getAssociatedActor();
      if (actor) storeReports(card, callbacks.reportsFor(actor));
    });
    on(afterExpiry.rested, (actor, _type, card) => callbacks.run(actor, async () => card));
  },
};

export const TIME_TRIGGERS: Trigger[] = [
  onTurn("turn-starts", afterExpiry.turnStarted),
  onTurn("turn-ends", afterExpiry.turnEnded, " end"),
  forMany("round-starts", ["combatant"], (on, fireFor) =>
    on(afterExpiry.roundStarted, async ({ id, turns }, round) => {
      for (const combatant of [...turns]) await fireFor(combatant.actor, `${id} ${round}`, { combatant });
    }),
  ),
  forMany("fight-starts", ["combatant"], (on, fireFor) =>
    on(combatJoined, (combatant) => fireFor(combatant.actor, `${combatant.parent?.id}`, { combatant })),
  ),
  // One creature leaving does not end the fight for the group.
  forMany("fight-ends", [], (on, fireFor, { clause }) =>
    on(afterExpiry.fightEnded, (actor, id) => !(clause.together && game.combats.has(id)) && fireFor(actor, id)),
  ),
  beforeRest,
  {
    id: "finishes-rest",
    gives: ["event", "rest"],
    listen: (on, { fire }) =>
      on(afterExpiry.rested, (actor, rest, card) => fire({ actor, rest, step: card?.id ?? undefined })),
  },
  forMany("time-passes", ["time"], (on, fireFor) => {
    // Each creature must see what the last step of time made of it.
    const steps = new foundry.utils.Semaphore(1);
    on(timePassed, (to, seconds) => {
      const [time, step] = [{ to, from: to - seconds }, foundry.utils.randomID()];
      if (!game.user.isActiveGM || Math.floor(to / 60) <= Math.floor(time.from / 60)) return undefined;
      return steps.add(async () => {
        for (const actor of creaturesInPlay()) await fireFor(actor, step, { time });
      });
    });
  }),
];
