// Offers creatures a melee attack as a reaction, on a card like that of a fumble.
import * as s from "../../foundry/schema";
import { Card } from "../../core/cards/card";
import { gmIds } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { combatantOf } from "../../game/combat/combats";
import {
  attackersAmong,
  attackersSchema,
  opportunityActions,
  opportunityRows,
  watchOpportunities,
} from "../../game/combat/opportunity-attacks";
import { nameOf, type Reader } from "../../game/creatures/names";
import { tokenAt, tokenOf } from "../../game/grid/tokens";
import { labelsFromStrings } from "../choices";
import { defineEffect } from "../vocabulary";
import { RECIPIENT_FIELD } from "./recipients";

const offerSchema = s.object({
  rule: s.string(),
  target: s.string(),
  attackers: attackersSchema,
  until: s.optional(s.object({ combat: s.nullable(s.string()), round: s.integer() })),
});

const textFor = (target: string, reader: Reader): string =>
  t("own.done.mayAttack", { name: nameOf(tokenAt(target), reader) });

const attackCard = new Card({
  kind: "attackOffer",
  schema: offerSchema,
  rule: ({ rule }) => rule,
  icon: "fa-reply",
  template: "own-rules/attack-offer",
  view: (offer, card) => ({ text: textFor(offer.target, "me"), rows: opportunityRows({ ...offer, card }) }),
  actions: (offer, card) => opportunityActions(() => ({ ...offer, card }), "own.done.reaction"),
});

export const ATTACK_EFFECT = defineEffect({
  id: "offer-attack",
  fields: {
    who: { ...RECIPIENT_FIELD, initial: "enemies-in-reach", required: true },
    at: { type: "choice", initial: "self", needs: ["target"], choices: labelsFromStrings("who", ["self", "target"]) },
  },
  start: (on) => watchOpportunities(on, attackCard),
  plan({ who, at }, { rule, actor, targets, tokens = [], consequence, isSecret }) {
    const target = at === "target" ? tokens[0] : tokenOf(actor);
    const offered = (who === "target" ? targets : [actor]).flatMap((each) => tokenOf(each) ?? []);
    const attackers = target
      ? attackersAmong(
          offered.filter((token) => token !== target),
          target,
        )
      : [];
    if (!target || !attackers.length) return;
    const combat = combatantOf(actor)?.parent;
    const offer = {
      rule,
      attackers,
      target: target.uuid,
      until: combat ? { combat: combat.id, round: combat.round + 1 } : undefined,
    };
    const postOptions = { summary: textFor(target.uuid, "table"), whisper: isSecret || target.hidden ? gmIds() : [] };

    consequence.postCard(attackCard, offer, postOptions);
  },
});
