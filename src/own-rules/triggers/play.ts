import type { GameEvent } from "../../core/events";
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import { resetActors } from "../../dnd5e/preparation";
import type { Combatant5e } from "../../foundry/combat";
import { fallOf } from "../../game/dying";
import {
  afterUse,
  beforeConsumption,
  beforeItemCard,
  beforeUse,
  type WithNotes,
  type Use,
} from "../../game/events/activities";
import { statusGained } from "../../game/events/gained-statuses";
import { statsGathered } from "../../game/events/preparation";
import type { Stoppable } from "../../game/events/refusals";
import { targetedTokens } from "../../game/grid/tokens";
import { rulesThatLedTo } from "../applying";
import { afterExpiry } from "../expiry";
import { keepUnhurtCreaturesFull } from "../full-hit-points";
import type { Trigger } from "../vocabulary";
import { Callbacks } from "./callbacks";
import { postingCallbacks } from "./posting";

function onTurn(id: string, event: GameEvent<[combatant: Combatant5e, round: number]>): Trigger {
  return {
    id,
    gives: ["event", "combatant"],
    isGMOnly: true,
    listen: (on, { fire }) =>
      on(event, (combatant, round) => {
        const { actor } = combatant;
        const isAlive = isCreature(actor) && fallOf(actor).phase !== "dead";
        return isAlive ? fire({ actor, combatant, step: `${combatant.id} ${round}` }) : undefined;
      }),
  };
}

const usesItem: Trigger = {
  id: "uses-item",
  gives: ["event", "card", "target", "item", "use", "stoppable"],
  listen(on, { fire, dependsOn }) {
    // The key is the use's clone of its item, because dnd5e replaces the activity when it scales it.
    const afterDialog = new Callbacks<[Use & Stoppable]>();
    const notes = new Callbacks<[WithNotes]>();
    const callbacks = new Callbacks();
    const fireFor = (use: Use & Stoppable): Promise<void> | undefined => {
      const { activity, refuse } = use;
      const { actor, item } = activity;
      if (!isCreature(actor)) return undefined;
      const note = (text: string): void => notes.for(item)((card) => card.note(text));
      const changeUse = (change: (use: Use) => void): void => {
        change(use);
        afterDialog.for(item)(change);
      };
      const targets = targetedTokens();
      return fire({
        actor,
        item,
        activity,
        targets,
        note,
        refuse,
        changeUse,
        costKey: item,
        whenDone: callbacks.for(item),
      });
    };
    on.retain(postingCallbacks);
    // A rule that depends on the spell's level waits, because the slot is chosen in the dialog.
    on(beforeUse, (use) => (dependsOn("item.level") ? afterDialog.for(use.activity.item)(fireFor) : fireFor(use)));
    on(beforeConsumption, (use) => afterDialog.run(use.activity.item, use));
    on(beforeItemCard, (card) => {
      notes.run(card.item, card);
      callbacks.storeOn(card.item, card.message);
    });
    on(afterUse, ({ activity, card }) => callbacks.run(activity.item, async () => card));
  },
};

const finishesRest: Trigger = {
  id: "finishes-rest",
  gives: ["event", "rest"],
  listen: (on, { fire }) =>
    on(afterExpiry.rested, (actor, rest, card) => fire({ actor, rest, step: card?.id ?? undefined })),
};

const gainsStatus: Trigger = {
  id: "gains-status",
  gives: ["event", "status"],
  isGMOnly: true,
  listen: (on, { fire }) =>
    on(statusGained, (actor, { statuses, isMine }) => {
      const isResponsible = game.users.activeGM ? game.user.isActiveGM : isMine;
      return isResponsible ? fire({ actor, statuses, chain: rulesThatLedTo(actor) }) : undefined;
    }),
};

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

export const PLAY_TRIGGERS: Trigger[] = [
  usesItem,
  onTurn("turn-starts", afterExpiry.turnStarted),
  onTurn("turn-ends", afterExpiry.turnEnded),
  finishesRest,
  gainsStatus,
  always,
];
