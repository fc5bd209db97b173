import { attackModesOf, attackTypeOf, isAtHand, isMeleeAttack, meleeAttacksOf, reachOf } from "../../../dnd5e/attacks";
import type { Activity, Message5e } from "../../../dnd5e/documents";
import { dataOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { defineRule } from "../../../rulebook/rule";
import { Card } from "../../../play/cards/card";
import { combatantOf } from "../../../play/combat/fights";
import { isConcealed, nameOf } from "../../../play/creatures/names";
import {
  creatureOf,
  creaturesWithin,
  isUp,
  isWalledOff,
  isWithin,
  threatens,
  tokenAt,
  type Token5e,
} from "../../../play/space";
import { hasReaction, spendReaction, touchesReaction, wasFirstAttack } from "../../../play/combat/turn-record";
import { progressOf, rollAttackFor, rollDamageFor, type Offer } from "./follow-up";
import { rulingActions, rulingView, standing, watchFumbles, type Fumble, type Fumbled } from "./fumble";

interface Opening {
  /** Each enemy that had the attacker in reach, with the UUIDs of the attacks that reached. */
  enemies: { token: string; attacks: string[] }[];
  noSneakAttack: boolean;
  fight?: { id: string | null; round: number };
}

/** No creature's reach is longer. */
const LONGEST_REACH_FEET = 100;

/** Anyone can strike a neighbour, whatever is on their sheet. */
const UNARMED_FEET = 5;

const isFirstAttackOnly = (): boolean => fumbleOpening.variant !== "any-weapon";

function applies(attack: Message5e): boolean {
  return isFirstAttackOnly() ? isMeleeAttack(attack) && wasFirstAttack(attack) : attackTypeOf(attack) === "mwak";
}

function attacksOf(enemy: Token5e): Activity[] {
  const actor = creatureOf(enemy);
  const carried = actor ? meleeAttacksOf(actor) : [];
  // Some players never mark a weapon as equipped.
  const marksWeapons = carried.some(({ item }) => item.system.equipped && item.identifier !== "unarmed-strike");
  return isFirstAttackOnly() && marksWeapons ? carried.filter(({ item }) => isAtHand(item)) : carried;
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

async function describe({ attack, attacker }: Fumbled): Promise<{ details: Opening; summary: string }> {
  const combat = combatantOf(attack.getAssociatedActor())?.parent;
  return {
    summary: t("fumble-opening.opened", { name: attacker ? nameOf(attacker) : attack.alias }),
    details: {
      enemies: attacker ? enemiesInReachOf(attacker) : [],
      noSneakAttack: isFirstAttackOnly(),
      fight: combat ? { id: combat.id, round: combat.round } : undefined,
    },
  };
}

/** Why the enemy cannot reply now, if it cannot. Play does not wait for a reply, so the offer outlasts the turn. */
function obstacleTo(enemy: Token5e, { fight }: Opening): string | undefined {
  const actor = creatureOf(enemy);
  if (fight && (game.combats.get(fight.id ?? "")?.round ?? Infinity) > fight.round + 1) return t("fumble-opening.late");
  if (!actor || !isUp(actor)) return t("fumble-opening.unable");
  return hasReaction(actor) ? undefined : t("fumble-opening.noReaction");
}

function offeredAttacks(enemy: Token5e, { enemies }: Opening): Activity[] {
  const [actor, offered] = [creatureOf(enemy), enemies.find(({ token }) => token === enemy.uuid)?.attacks];
  return actor ? meleeAttacksOf(actor).filter(({ uuid }) => offered?.includes(uuid)) : [];
}

function view(data: Fumble & Opening, card: Message5e): object {
  const at = tokenAt(data.attacker);
  const rows = data.enemies.flatMap(({ token }) => {
    const by = tokenAt(token);
    if (!at || !by || (isConcealed(by) && !by.isOwner)) return [];
    const attacks = offeredAttacks(by, data);
    const label = ({ item, name }: Activity): string =>
      attacks.filter((other) => other.item === item).length > 1 ? `${item.name}: ${name}` : item.name;
    return {
      token,
      name: nameOf(by, "me"),
      isOwner: by.isOwner,
      obstacle: obstacleTo(by, data),
      progress: progressOf({ card, by, at }),
      attacks: attacks.map((attack) => ({ uuid: attack.uuid, label: label(attack) })),
    };
  });
  const name = data.attacker ? nameOf(at, "me") : (game.messages.get(data.attack)?.alias ?? nameOf(undefined));
  const opened = t("fumble-opening.opened", { name });
  return { ...rulingView(data, card), opened, rows, placed: !!data.attacker, noSneakAttack: data.noSneakAttack };
}

function offerAt(control: HTMLElement, card: Message5e): Offer {
  const [by, at] = [tokenAt(dataOf(control, "token")), tokenAt(standing(openingCard, card).attacker)];
  return by && at ? { card, by, at } : refuse("request.gone");
}

async function reply(offer: Offer, attackUuid: string, event: Event): Promise<void> {
  const data = standing(openingCard, offer.card);
  const activity = offeredAttacks(offer.by, data).find(({ uuid }) => uuid === attackUuid) ?? refuse("request.gone");
  const reason = obstacleTo(offer.by, data);
  if (reason) refuse("fumble-opening.refused", { name: nameOf(offer.by, "me"), reason });
  const attackModeOptions = attackModesOf(activity, true);
  const rolled = await rollAttackFor(offer, {
    activity,
    noSneakAttack: data.noSneakAttack,
    dialog: { options: { attackModeOptions } },
    config: { event, attackMode: attackModeOptions[0]?.value },
    note: { rule: "fumble-opening", text: t("fumble-opening.reply", { name: nameOf(offer.at) }) },
  });
  if (rolled) await spendReaction(offer.by.actor);
}

const openingCard: Card<Fumble & Opening> = new Card<Fumble & Opening>({
  kind: "opening",
  rule: "fumble-opening",
  icon: "fa-person-falling",
  template: "attacks/opening",
  view,
  actions: (data, card) => ({
    ...rulingActions(openingCard, data, card),
    reply: (button, event) => reply(offerAt(button, card), dataOf(button, "attack"), event),
    damage: (button, event) => rollDamageFor(offerAt(button, card), "fumble-opening", event),
  }),
});

export const fumbleOpening = defineRule({
  id: "fumble-opening",
  order: 110,
  sets: { realms: "first-attack", coromor: "any-weapon" },
  variants: ["first-attack", "any-weapon"],
  needs: ["CONFIG.ChatMessage.documentClass.prototype.getAssociatedRolls"],
  start(on) {
    watchFumbles(on, { rule: "fumble-opening", card: openingCard, applies, describe });
    on.hook(
      "updateCombatant",
      (_combatant, changes: object) => void (touchesReaction(changes) && openingCard.redraw()),
    );
    on.hook("updateCombat", (_combat, changes: object) => void ("round" in changes && openingCard.redraw()));
    on.hook("deleteCombat", () => openingCard.redraw());
  },
});
