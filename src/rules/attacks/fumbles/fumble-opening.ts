import type { Card } from "../../../core/cards/card";
import { defineRule } from "../../../core/rules/rule";
import { attackTypeOf, isMeleeAttack } from "../../../dnd5e/attacks";
import type { Message5e } from "../../../dnd5e/documents";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { combatantOf } from "../../../game/combat/combats";
import {
  attackersSchema,
  enemiesInReachOf,
  opportunityActions,
  opportunityRows,
  watchOpportunities,
  type Opportunity,
} from "../../../game/combat/opportunity-attacks";
import { wasFirstAttack } from "../../../game/combat/turn-record";
import { nameOf } from "../../../game/creatures/names";
import { tokenAt } from "../../../game/grid/tokens";
import { defineFumble, fumbleCard, fumbleFields, requireCurrentData, type Fumble, type FumbledAttack } from "./fumble";

const openingSchema = s.object({
  ...fumbleFields,
  enemies: attackersSchema,
  noSneakAttack: s.boolean(),
  fight: s.optional(s.object({ id: s.nullable(s.string()), round: s.integer() })),
});

type Opening = s.Infer<typeof openingSchema>;

const isFirstAttackOnly = (): boolean => fumbleOpening.variant !== "any-weapon";

function applies(attack: Message5e): boolean {
  return isFirstAttackOnly() ? isMeleeAttack(attack) && wasFirstAttack(attack) : attackTypeOf(attack) === "mwak";
}

async function describe(
  fumble: Fumble,
  { attack, attacker }: FumbledAttack,
): Promise<{ data: Opening; summary: string }> {
  const actor = attack.getAssociatedActor();
  const combat = combatantOf(actor)?.parent;
  return {
    summary: t("fumble-opening.opened", { name: nameOf(attacker ?? actor) }),
    data: {
      ...fumble,
      enemies: attacker ? enemiesInReachOf(attacker, { onlyReady: isFirstAttackOnly() }) : [],
      noSneakAttack: isFirstAttackOnly() && !fumbleOpening.options.sneakAttack,
      fight: combat ? { id: combat.id, round: combat.round } : undefined,
    },
  };
}

function opportunityOf({ attacker, enemies, fight, noSneakAttack }: Opening, card: Message5e): Opportunity {
  const until = fight && { combat: fight.id, round: fight.round + Number(fumbleOpening.options.lasts === "nextRound") };
  return { card, until, noSneakAttack, rule: "fumble-opening", target: attacker, attackers: enemies };
}

function view(data: Opening, card: Message5e): object {
  const fumbler = data.attacker ? tokenAt(data.attacker) : game.messages.get(data.attack)?.getAssociatedActor();
  return {
    opened: t("fumble-opening.opened", { name: nameOf(fumbler, "me") }),
    rows: opportunityRows(opportunityOf(data, card)),
    placed: !!data.attacker,
    noSneakAttack: data.noSneakAttack,
  };
}

const openingCard: Card<Opening> = fumbleCard({
  kind: "opening",
  schema: openingSchema,
  rule: "fumble-opening",
  icon: "fa-person-falling",
  template: "attacks/opening",
  view,
  actions: (_data, card) =>
    opportunityActions(() => opportunityOf(requireCurrentData(openingCard, card), card), "fumble-opening.reply"),
});

const watchFumbles = defineFumble({ rule: "fumble-opening", card: openingCard, applies, describe });

export const fumbleOpening = defineRule({
  id: "fumble-opening",
  order: 110,
  sets: { realms: "first-attack", coromor: "any-weapon" },
  variants: ["first-attack", "any-weapon"],
  appliesTo: "everyone",
  options: {
    sneakAttack: { type: "boolean", initial: false, variants: ["first-attack"], rare: true },
    lasts: { type: "choice", initial: "nextRound", choices: ["thisRound", "nextRound"], rare: true },
  },
  needs: ["CONFIG.ChatMessage.documentClass.prototype.getAssociatedRolls"],
  start(on): void {
    watchFumbles(on);
    watchOpportunities(on, openingCard);
  },
});
