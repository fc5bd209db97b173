import { party } from "../../dnd5e/creatures";
import { type Actor5e, isCreature } from "../../dnd5e/documents";
import { resetActors } from "../../dnd5e/preparation";
import { currentFormOf } from "../../dnd5e/transformation";
import { statusGained, type StatusGameEvent, statusLost } from "../../game/events/gained-statuses";
import { levelGained } from "../../game/events/level-up";
import { statsGathered } from "../../game/events/preparation";
import { rulesThatLedTo } from "../applying";
import { counterChanged } from "../counters/values";
import { keepUnhurtCreaturesFull } from "../full-hit-points";
import type { Given, Trigger } from "../vocabulary";

const always: Trigger = {
  id: "always",
  gives: ["prepared"],
  listen(on, { rule, fire }) {
    keepUnhurtCreaturesFull(on, rule.id);
    const prepareAgain = (): void => resetActors((actor: Actor5e) => isCreature(actor));
    on(statsGathered, (actor) => (isCreature(actor) ? fire({ actor }) : undefined));
    on.stop(prepareAgain);
    prepareAgain();
  },
};

const onStatus = (id: string, given: Given, event: StatusGameEvent, key: "statuses" | "lostStatuses"): Trigger => ({
  id,
  gives: ["event", given],
  isGMOnly: true,
  listen: (on, { fire }) =>
    on(event, (actor, { statuses, isMine }) => {
      const isResponsible = game.users.activeGM ? game.user.isActiveGM : isMine;
      return isResponsible ? fire({ actor, [key]: statuses, chain: rulesThatLedTo(actor) }) : undefined;
    }),
});

const counterChanges: Trigger = {
  id: "counter-changes",
  gives: ["event", "counter"],
  isGMOnly: true,
  listen: (on, { rule, fire }) =>
    on(counterChanged, ({ counter, actor: changer, by, step, chain }) => {
      // A change to the party's counter fires once, for whoever made it or else for the first of the party.
      const candidates = counter.per === "party" ? [changer, ...party()] : [changer];
      const actor = candidates.find((each) => rule.appliesTo(each));

      return (
        actor && fire({ actor: currentFormOf(actor), chain, step, follows: step, changed: { by, counter: counter.id } })
      );
    }),
};

const gainsLevel: Trigger = {
  id: "gains-level",
  gives: ["event"],
  listen: (on, { fire }) => on(levelGained, (actor, level) => fire({ actor, step: `level ${level} ${actor.uuid}` })),
};

export const PLAY_TRIGGERS: Trigger[] = [
  onStatus("gains-status", "status", statusGained, "statuses"),
  onStatus("loses-status", "lost-status", statusLost, "lostStatuses"),
  counterChanges,
  gainsLevel,
  always,
];
