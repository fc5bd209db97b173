// What happens to a creature other than a roll.
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import { prepareActorsAgain } from "../../dnd5e/preparation";
import type { Combatant5e } from "../../foundry/combat";
import { turnEnded, turnStarted } from "../../play/combat/fights";
import { fallSteps, type FallRecord } from "../../play/falling";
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
import { restSteps } from "../../play/moments/rests";
import { targetedTokens } from "../../play/space";
import { attempt } from "../../rulebook/faults";
import type { Moment } from "../../rulebook/moment";
import { chainOn } from "../applying";
import type { Trigger } from "../vocabulary";
import { Sequels } from "./sequels";

function onFall(id: string, isIt: (record: FallRecord) => boolean): Trigger {
  return {
    id,
    gives: ["event"],
    isGMs: true,
    listen(on, { rule, fire }) {
      on(fallSteps.changed, (actor, record) => {
        const isSecret = record.fall.atDoor || (record.secret && !!record.saved);
        // Not waited for: this moment runs in line with the requests, and the rule makes one.
        if (isIt(record)) attempt(rule.id, () => fire({ actor, isSecret, chain: chainOn(actor) }));
      });
    },
  };
}

function onTurn(id: string, moment: Moment<[combatant: Combatant5e, round: number]>): Trigger {
  return {
    id,
    gives: ["event", "combatant"],
    isGMs: true,
    listen: (on, { fire }) =>
      on(moment, (combatant) =>
        isCreature(combatant.actor) ? fire({ combatant, actor: combatant.actor }) : undefined,
      ),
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
  listen: (on, { fire }) =>
    on(restSteps.completed, ({ actor, config }) =>
      isCreature(actor) ? fire({ actor, rest: config.type }) : undefined,
    ),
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
  onFall("falls", ({ news }) => news.includes("fell") || news.includes("knockedOut")),
  onFall("rises", ({ news }) => news.includes("rose") || news.includes("woke")),
  onFall("fails-death-save", ({ saved }) => saved === "failure" || saved === "fumble"),
  usesItem,
  onTurn("turn-starts", turnStarted),
  onTurn("turn-ends", turnEnded),
  finishesRest,
  gainsStatus,
  always,
];
