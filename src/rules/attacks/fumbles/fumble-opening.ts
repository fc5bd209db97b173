import { Card } from "../../../core/cards/card";
import { defineRule } from "../../../core/rules/rule";
import {
  attackModesOf,
  attackTypeOf,
  isReadyToUse,
  isMeleeAttack,
  meleeAttacksOf,
  reachOf,
} from "../../../dnd5e/attacks";
import type { Activity, Message5e } from "../../../dnd5e/documents";
import { dataOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { combatantOf } from "../../../game/combat/combats";
import { hasReaction, spendReaction, touchesReaction, wasFirstAttack } from "../../../game/combat/turn-record";
import { isConcealed, nameOf } from "../../../game/creatures/names";
import { deleted, statusChanged, updated } from "../../../game/events/documents";
import { creaturesWithin, isWalledOff, isWithin } from "../../../game/grid/measure";
import { creatureOf, isUp, threatens, tokenAt, type Token5e } from "../../../game/grid/tokens";
import { followUpProgress, rollAttackFor, rollDamageFor, type FollowUpAttack } from "./follow-up";
import { defineFumble, fumbleFields, fumbleCard, requireCurrentData, type Fumble, type FumbledAttack } from "./fumble";

const openingSchema = s.object({
  ...fumbleFields,
  /** Each enemy that had the attacker in reach, with the UUIDs of its attacks that reached. */
  enemies: s.list(s.object({ token: s.string(), attacks: s.list(s.string()) })),
  noSneakAttack: s.boolean(),
  fight: s.optional(s.object({ id: s.nullable(s.string()), round: s.integer() })),
});

type Opening = s.Infer<typeof openingSchema>;

/** No creature has a longer reach than this. */
const LONGEST_REACH_FEET = 100;

/** Anyone can make an unarmed strike against an adjacent creature, even if it is not on their sheet. */
const UNARMED_FEET = 5;

const isFirstAttackOnly = (): boolean => fumbleOpening.variant !== "any-weapon";

function applies(attack: Message5e): boolean {
  return isFirstAttackOnly() ? isMeleeAttack(attack) && wasFirstAttack(attack) : attackTypeOf(attack) === "mwak";
}

function attacksOf(enemy: Token5e): Activity[] {
  const actor = creatureOf(enemy);
  const carried = actor ? meleeAttacksOf(actor) : [];
  // Some players never mark any weapon as equipped.
  const marksWeapons = carried.some(({ item }) => item.system.equipped && item.identifier !== "unarmed-strike");
  return isFirstAttackOnly() && marksWeapons ? carried.filter(({ item }) => isReadyToUse(item)) : carried;
}

function enemiesInReachOf(attacker: Token5e): Opening["enemies"] {
  return creaturesWithin(attacker, LONGEST_REACH_FEET).flatMap((enemy) => {
    if (!threatens(enemy, attacker)) return [];
    const attacks = attacksOf(enemy).filter((attack) => isWithin(enemy, attacker, reachOf(attack)));
    const reaches =
      (attacks.length || isWithin(enemy, attacker, UNARMED_FEET)) && !isWalledOff(enemy, attacker, "move");
    return reaches ? { token: enemy.uuid, attacks: attacks.map(({ uuid }) => uuid) } : [];
  });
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
      enemies: attacker ? enemiesInReachOf(attacker) : [],
      noSneakAttack: isFirstAttackOnly() && !fumbleOpening.options.sneakAttack,
      fight: combat ? { id: combat.id, round: combat.round } : undefined,
    },
  };
}

/** Returns the reason why an enemy cannot attack now. Play does not wait for it, so the button outlasts the turn. */
function opportunityBlockReason(enemy: Token5e, { fight }: Opening): string | undefined {
  const actor = creatureOf(enemy);
  const lastRound = (fight?.round ?? Infinity) + Number(fumbleOpening.options.lasts === "nextRound");
  if ((game.combats.get(fight?.id ?? "")?.round ?? Infinity) > lastRound) return t("fumble-opening.late");
  if (!actor || !isUp(actor)) return t("fumble-opening.unable");
  return hasReaction(actor) ? undefined : t("fumble-opening.noReaction");
}

function availableAttacks(enemy: Token5e, { enemies }: Opening): Activity[] {
  const actor = creatureOf(enemy);
  const offered = enemies.find(({ token }) => token === enemy.uuid)?.attacks;
  return actor ? meleeAttacksOf(actor).filter(({ uuid }) => offered?.includes(uuid)) : [];
}

function view(data: Opening, card: Message5e): object {
  const at = tokenAt(data.attacker);
  const rows = data.enemies.flatMap(({ token }) => {
    const by = tokenAt(token);
    if (!at || !by || (isConcealed(by) && !by.isOwner)) return [];
    const attacks = availableAttacks(by, data);
    const label = ({ item, name }: Activity): string =>
      attacks.filter((other) => other.item === item).length > 1 ? `${item.name}: ${name}` : item.name;
    return {
      token,
      name: nameOf(by, "me"),
      isOwner: by.isOwner,
      obstacle: opportunityBlockReason(by, data),
      progress: followUpProgress({ card, by, at }),
      attacks: attacks.map((attack) => ({ uuid: attack.uuid, label: label(attack) })),
    };
  });
  const name = nameOf(data.attacker ? at : game.messages.get(data.attack)?.getAssociatedActor(), "me");
  const opened = t("fumble-opening.opened", { name });
  return { opened, rows, placed: !!data.attacker, noSneakAttack: data.noSneakAttack };
}

function followUpAt(control: HTMLElement, card: Message5e): FollowUpAttack {
  const by = tokenAt(dataOf(control, "token"));
  const at = tokenAt(requireCurrentData(openingCard, card).attacker);
  return by && at ? { card, by, at } : refuse("request.gone");
}

async function makeOpportunityAttack(followUp: FollowUpAttack, attackUuid: string, event: Event): Promise<void> {
  const data = requireCurrentData(openingCard, followUp.card);
  const activity =
    availableAttacks(followUp.by, data).find(({ uuid }) => uuid === attackUuid) ?? refuse("request.gone");
  const reason = opportunityBlockReason(followUp.by, data);
  if (reason) refuse("fumble-opening.refused", { name: nameOf(followUp.by, "me"), reason });
  const attackModeOptions = attackModesOf(activity, true);
  const rolled = await rollAttackFor(followUp, {
    activity,
    noSneakAttack: data.noSneakAttack,
    dialog: { options: { attackModeOptions } },
    config: { event, attackMode: attackModeOptions[0]?.value },
    note: { rule: "fumble-opening", text: t("fumble-opening.reply", { name: nameOf(followUp.at) }) },
  });
  if (rolled) await spendReaction(followUp.by.actor);
}

const openingCard: Card<Opening> = fumbleCard({
  kind: "opening",
  schema: openingSchema,
  rule: "fumble-opening",
  icon: "fa-person-falling",
  template: "attacks/opening",
  view,
  actions: (data, card) => ({
    reply: (button, event) => makeOpportunityAttack(followUpAt(button, card), dataOf(button, "attack"), event),
    damage: (button, event) => rollDamageFor(followUpAt(button, card), "fumble-opening", event),
  }),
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
  textData: ({ sneakAttack }, variant) => ({
    attack: t(variant === "any-weapon" ? "fumble-opening.onAny" : "fumble-opening.onFirst"),
    sneak: sneakAttack ? "" : ` ${t("fumble-opening.noSneak")}`,
  }),
  needs: ["CONFIG.ChatMessage.documentClass.prototype.getAssociatedRolls"],
  start(on): void {
    const rerender = (): void => openingCard.rerender();
    watchFumbles(on);
    on(updated("Combatant"), (_combatant, { changes }) => {
      if (touchesReaction(changes)) rerender();
    });
    on(updated("Combat"), (_combat, { changes }) => {
      if ("round" in changes) rerender();
    });
    on.any([deleted("Combat"), statusChanged], rerender);
  },
});
