// What happens to a creature other than a roll.
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import { prepareActorsAgain } from "../../dnd5e/preparation";
import type { Combatant5e } from "../../foundry/combat";
import {
  afterUse,
  beforeConsumption,
  beforeItemCard,
  beforeUse,
  type Noted,
  type Use,
} from "../../play/moments/activities";
import { statusChanged } from "../../play/moments/documents";
import { actorPrepared } from "../../play/moments/preparation";
import { targetedTokens } from "../../play/space";
import type { Moment } from "../../rulebook/moment";
import { chainOn } from "../applying";
import { afterExpiry } from "../lasting";
import type { Trigger } from "../vocabulary";
import { Sequels } from "./sequels";

function onTurn(id: string, moment: Moment<[combatant: Combatant5e, round: number]>): Trigger {
  return {
    id,
    gives: ["event", "combatant"],
    isGMs: true,
    listen: (on, { fire }) =>
      on(moment, (combatant, round) => {
        const { actor } = combatant;
        return isCreature(actor) ? fire({ actor, combatant, step: `${combatant.id} ${round}` }) : undefined;
      }),
  };
}

const usesItem: Trigger = {
  id: "uses-item",
  gives: ["event", "card", "target", "item", "use", "stoppable"],
  listen(on, { fire }) {
    // By the use's own copy of its item, as the system makes the activity anew when it scales it.
    const changes = new Sequels<[Use]>();
    const notes = new Sequels<[Noted]>();
    const sequels = new Sequels();
    on(beforeUse, (use) => {
      const { activity, refuse } = use;
      const { actor, item } = activity;
      if (!isCreature(actor)) return undefined;
      const note = (text: string): void => notes.for(item)((card) => card.note(text));
      const changeUse = (change: (use: Use) => void): void => {
        change(use);
        changes.for(item)(change);
      };
      const targets = targetedTokens();
      return fire({ actor, item, activity, targets, note, refuse, changeUse, whenDone: sequels.for(item) });
    });
    on(beforeConsumption, (use) => changes.run(use.activity.item, use));
    on(beforeItemCard, (card) => notes.run(card.item, card));
    on(afterUse, ({ activity, card }) => sequels.run(activity.item, async () => card));
  },
};

const finishesRest: Trigger = {
  id: "finishes-rest",
  gives: ["event", "rest"],
  listen: (on, { fire }) => on(afterExpiry.rested, (actor, rest) => fire({ actor, rest })),
};

const gainsStatus: Trigger = {
  id: "gains-status",
  gives: ["event", "status"],
  isGMs: true,
  listen: (on, { fire }) =>
    on(statusChanged, (actor, { statuses, gained, isMine }) => {
      const isMineToTell = game.users.activeGM ? game.user.isActiveGM : isMine;
      return gained && isMineToTell ? fire({ actor, statuses, chain: chainOn(actor) }) : undefined;
    }),
};

const always: Trigger = {
  id: "always",
  gives: ["prepared"],
  listen(on, { fire }) {
    const prepareAgain = (): void => prepareActorsAgain((actor: Actor5e) => isCreature(actor));
    on(actorPrepared, (actor) => fire({ actor }));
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
