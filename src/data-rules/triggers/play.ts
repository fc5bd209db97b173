// What happens to a creature other than a roll.
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import { prepareActorsAgain } from "../../dnd5e/preparation";
import type { Combatant5e } from "../../foundry/combat";
import { fallOf } from "../../play/falling";
import {
  afterUse,
  beforeConsumption,
  beforeItemCard,
  beforeUse,
  type Noted,
  type Use,
} from "../../play/moments/activities";
import { statusGained } from "../../play/moments/gained-statuses";
import { statsGathered } from "../../play/moments/preparation";
import type { Stoppable } from "../../play/moments/refusals";
import { targetedTokens } from "../../play/space/tokens";
import type { Moment } from "../../rulebook/moment";
import { chainOn } from "../applying";
import { afterExpiry } from "../expiry";
import { keepUnhurtCreaturesFull } from "../full-hit-points";
import type { Trigger } from "../vocabulary";
import { postings } from "./posting";
import { Sequels } from "./sequels";

function onTurn(id: string, moment: Moment<[combatant: Combatant5e, round: number]>): Trigger {
  return {
    id,
    gives: ["event", "combatant"],
    isGMs: true,
    listen: (on, { fire }) =>
      on(moment, (combatant, round) => {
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
    // By the use's own copy of its item, as the system makes the activity anew when it scales it.
    const afterDialog = new Sequels<[Use & Stoppable]>();
    const notes = new Sequels<[Noted]>();
    const sequels = new Sequels();
    const tell = (use: Use & Stoppable): Promise<void> | undefined => {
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
        whenDone: sequels.for(item),
      });
    };
    on.hold(postings);
    // The slot is chosen in the dialog.
    on(beforeUse, (use) => (dependsOn("item.level") ? afterDialog.for(use.activity.item)(tell) : tell(use)));
    on(beforeConsumption, (use) => afterDialog.run(use.activity.item, use));
    on(beforeItemCard, (card) => {
      notes.run(card.item, card);
      sequels.storeOn(card.item, card.message);
    });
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
    on(statusGained, (actor, { statuses, isMine }) => {
      const isMineToTell = game.users.activeGM ? game.user.isActiveGM : isMine;
      return isMineToTell ? fire({ actor, statuses, chain: chainOn(actor) }) : undefined;
    }),
};

const always: Trigger = {
  id: "always",
  gives: ["prepared"],
  listen(on, { rule, fire }) {
    keepUnhurtCreaturesFull(on, rule.id);
    const prepareAgain = (): void => prepareActorsAgain((actor: Actor5e) => isCreature(actor));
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
