// Cards that offer creatures a melee attack as a reaction, such as after a fumble.
import * as s from "../../foundry/schema";
import type { Card } from "../../core/cards/card";
import type { On, RuleId } from "../../core/rules/rule";
import { attackModesOf, isReadyToUse, meleeAttacksOf, reachOf } from "../../dnd5e/attacks";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { type Actions, dataOf } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { isConcealed, nameOf } from "../creatures/names";
import { deleted, statusChanged, updated } from "../events/documents";
import { creaturesWithin, isWalledOff, isWithin } from "../grid/measure";
import { creatureOf, isUp, threatens, type Token5e, tokenAt } from "../grid/tokens";
import { type FollowUpAttack, followUpProgress, followUps, rollAttackFor, rollDamageFor } from "./follow-up-attacks";
import { hasReaction, spendReaction, touchesReaction, trackTurns } from "./turn-record";

/** Each creature that may attack, with the UUIDs of its attacks that reached. */
export const attackersSchema = s.list(s.object({ token: s.string(), attacks: s.list(s.string()) }));

export type Attackers = s.Infer<typeof attackersSchema>;

export interface Opportunity {
  rule: RuleId;
  card: Message5e;
  /** The UUID of the token that may be attacked. */
  target: string | undefined;
  attackers: Attackers;
  /** The last round of a combat in which the attacks can be made. Play does not wait for them. */
  until?: { combat: string | null; round: number };
  noSneakAttack?: boolean;
}

/** No creature has a longer reach than this. */
const LONGEST_REACH_FEET = 100;
/** Anyone can make an unarmed strike against an adjacent creature, even if it is not on their sheet. */
const UNARMED_FEET = 5;

export function meleeAttacksOfToken(token: Token5e, { onlyReady = true } = {}): Activity[] {
  const actor = creatureOf(token);
  const carried = actor ? meleeAttacksOf(actor) : [];
  // Some players never mark any weapon as equipped.
  const marksWeapons = carried.some(({ item }) => item.system.equipped && item.identifier !== "unarmed-strike");
  return onlyReady && marksWeapons ? carried.filter(({ item }) => isReadyToUse(item)) : carried;
}

/** Returns those of the tokens that can reach the target in melee. */
export function attackersAmong(tokens: Token5e[], target: Token5e, which?: { onlyReady: boolean }): Attackers {
  return tokens.flatMap((token) => {
    const attacks = meleeAttacksOfToken(token, which).filter((attack) => isWithin(token, target, reachOf(attack)));
    const reaches = (attacks.length || isWithin(token, target, UNARMED_FEET)) && !isWalledOff(token, target, "move");
    return reaches ? { token: token.uuid, attacks: attacks.map(({ uuid }) => uuid) } : [];
  });
}

export function enemiesInReachOf(target: Token5e, which?: { onlyReady: boolean }): Attackers {
  const enemies = creaturesWithin(target, LONGEST_REACH_FEET).filter((enemy) => threatens(enemy, target));
  return attackersAmong(enemies, target, which);
}

function blockReasonFor(attacker: Token5e, { until }: Opportunity): string | undefined {
  const actor = creatureOf(attacker);
  if (until && (game.combats.get(until.combat ?? "")?.round ?? Infinity) > until.round) return t("opportunity.late");
  if (!actor || !isUp(actor)) return t("opportunity.unable");
  return hasReaction(actor) ? undefined : t("opportunity.noReaction");
}

function availableAttacks(attacker: Token5e, { attackers }: Opportunity): Activity[] {
  const offered = attackers.find(({ token }) => token === attacker.uuid)?.attacks;
  return meleeAttacksOfToken(attacker, { onlyReady: false }).filter(({ uuid }) => offered?.includes(uuid));
}

/** Returns the contexts for the partial `attacks/opportunity-row`. */
export function opportunityRows(opportunity: Opportunity): object[] {
  const at = tokenAt(opportunity.target);
  return opportunity.attackers.flatMap(({ token }) => {
    const by = tokenAt(token);
    if (!at || !by || (isConcealed(by) && !by.isOwner)) return [];
    const attacks = availableAttacks(by, opportunity);
    const label = ({ item, name }: Activity): string =>
      attacks.filter((other) => other.item === item).length > 1 ? `${item.name}: ${name}` : item.name;
    return {
      token,
      name: nameOf(by, "me"),
      isOwner: by.isOwner,
      obstacle: blockReasonFor(by, opportunity),
      progress: followUpProgress({ card: opportunity.card, by, at }),
      attacks: attacks.map((attack) => ({ uuid: attack.uuid, label: label(attack) })),
    };
  });
}

function followUpAt(control: HTMLElement, { card, target }: Opportunity): FollowUpAttack {
  const [by, at] = [tokenAt(dataOf(control, "token")), tokenAt(target)];
  return by && at ? { card, by, at } : refuse("request.gone");
}

async function attack(button: HTMLElement, event: Event, opportunity: Opportunity, noteKey: string): Promise<void> {
  const followUp = followUpAt(button, opportunity);
  const isChosen = ({ uuid }: Activity): boolean => uuid === dataOf(button, "attack");
  const activity = availableAttacks(followUp.by, opportunity).find(isChosen) ?? refuse("request.gone");
  const reason = blockReasonFor(followUp.by, opportunity);
  if (reason) refuse("opportunity.refused", { name: nameOf(followUp.by, "me"), reason });
  const attackModeOptions = attackModesOf(activity, true);
  const rolled = await rollAttackFor(followUp, {
    activity,
    noSneakAttack: !!opportunity.noSneakAttack,
    dialog: { options: { attackModeOptions } },
    config: { event, attackMode: attackModeOptions[0]?.value },
    note: { rule: opportunity.rule, text: t(noteKey, { name: nameOf(followUp.at) }) },
  });
  if (rolled) await spendReaction(followUp.by.actor);
}

/** Returns the actions of the rows. `current` reads the card again, and may refuse. `noteKey` is the attack's note. */
export const opportunityActions = (current: () => Opportunity, noteKey: string): Actions => ({
  reply: (button, event) => attack(button, event, current(), noteKey),
  damage: (button, event) => rollDamageFor(followUpAt(button, current()), current().rule, event),
});

/** Keeps a kind of card's rows up to date. Call this from a rule's `start`. */
export function watchOpportunities(on: On, card: Pick<Card<unknown>, "rerender">): void {
  trackTurns(on);
  on.retain(followUps);
  on(updated("Combatant"), (_combatant, { changes }) => touchesReaction(changes) && card.rerender());
  on(updated("Combat"), (_combat, { changes }) => "round" in changes && card.rerender());
  on.any([deleted("Combat"), statusChanged], () => card.rerender());
}
