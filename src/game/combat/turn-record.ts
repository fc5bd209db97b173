// The record of the turn. Attacks and other actions are counted from their cards; a spent reaction is a flag on the combatant, so it
// goes with the fight. Outside a fight there are no turns: every attack is a first, and a reaction is always at hand.
import { Subscription } from "../../core/events";
import { requireGM } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { creatureAt, type Activity, type Actor5e, type Message5e } from "../../dnd5e/documents";
import { isCaughtBySurprise, mayReact } from "../../dnd5e/reactions";
import { isAboutToMove } from "../../dnd5e/roll-cards";
import { flagCard, rollerOf, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import { isSameCreature, originalOf } from "../../dnd5e/transformation";
import { bindActions } from "../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { MessageIndex } from "../../foundry/message-index";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { addControl, combatantRows } from "../../foundry/tracker";
import { hasReachedTurn, whoseTurn } from "../../foundry/turn-order";
import { afterUse, beforeItemCard } from "../events/activities";
import { d20Confirmed } from "../events/d20";
import { created, deleted, type DocumentEvent } from "../events/documents";
import { tokenHudRendered, trackerRendered } from "../events/renders";
import { addHudSwitch } from "../ui/token-hud";
import { combatantOf, hasHadATurn, isDue, nextTurnRound, turnStarted } from "./combats";
import { countDeleted, deletedCounts } from "./deleted-cards";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** This roll continues an earlier attack, and is not another. */
    uncounted?: boolean;
  }
}

const BY_WHOM_AND_WHEN = { actor: s.string(), turn: s.string() };

/** On an attack's card. A card and its reroll share the id. */
const stampFlag = new Flag("attackMade", s.object({ ...BY_WHOM_AND_WHEN, id: s.string(), first: s.boolean() }));
/** On the card of an item, spell or feature that was used. */
const useFlag = new Flag("usedInTurn", s.object(BY_WHOM_AND_WHEN));
const attacksByTurn = new MessageIndex((card) => stampFlag.textAt(card, "turn"));
const usesByTurn = new MessageIndex((card) => useFlag.textAt(card, "turn"));
const correctionFlag = new Flag("attacksCorrected", s.object({ turn: s.string(), by: s.integer() }));
const reactionFlag = new Flag(
  "reactionSpent",
  s.object({
    turn: s.string(),
    round: s.integer(),
    /** The round of the turn with which it comes back. */
    backIn: s.optional(s.integer()),
  }),
);
const spentTemplate = template("table/reaction-spent");

/** By the creature, not its index, which changes under initiative slots. */
const turnOf = (combat: Combat5e): string => `${combat.id} ${combat.round} ${combat.combatant?.id}`;

/** Names the current turn of the creature's fight, whoever's it is. Undefined outside a fight. */
export function currentTurn(actor: Actor5e | null | undefined): string | undefined {
  const combat = combatantOf(actor)?.parent;
  return combat ? turnOf(combat) : undefined;
}

export function isOwnTurn(actor: Actor5e | null | undefined): boolean {
  return isSameCreature(whoseTurn(combatantOf(actor)?.parent)?.actor, actor);
}

/** A card counts only for a creature that its author owns. */
function cardsIn(index: MessageIndex, actor: Actor5e, turn: string): Message5e[] {
  const isFor = (card: Message5e): boolean =>
    (stampFlag.get(card) ?? useFlag.get(card))?.actor === originalOf(actor).uuid;
  return index.get(turn).filter((card) => isFor(card) && card.author && actor.testUserPermission(card.author, "OWNER"));
}

/** Whether one of the creature's cards of this kind, from the current turn, has been deleted. */
export const hasDeletedCard = (actor: Actor5e, kind: string): boolean =>
  !!deletedCounts(combatantOf(actor), currentTurn(actor))[kind];

/** Call when a card from `turn` is deleted. It is remembered while that turn lasts. */
export async function keepDeletedCard(
  actor: Actor5e,
  turn: string | undefined,
  kind: string,
  id = kind,
): Promise<void> {
  const combatant = combatantOf(actor);
  if (turn && combatant?.isOwner && turn === currentTurn(actor)) await countDeleted(combatant, turn, kind, id);
}

const attacksInChat = (actor: Actor5e, turn: string): Set<string | undefined> =>
  new Set(cardsIn(attacksByTurn, actor, turn).map((card) => stampFlag.get(card)?.id));

const attacksOnCards = (actor: Actor5e, combatant: Combatant5e, turn: string): number =>
  attacksInChat(actor, turn).size + (deletedCounts(combatant, turn).attack ?? 0);

/** How many attacks the creature has made in the current turn. */
export function attacksMade(actor: Actor5e): number {
  const combatant = combatantOf(actor);
  if (!combatant?.parent) return 0;
  const turn = turnOf(combatant.parent);
  const correction = correctionFlag.get(combatant);
  return Math.max(0, attacksOnCards(actor, combatant, turn) + (correction?.turn === turn ? correction.by : 0));
}

/** Whether the combatant has the turn, and has attacked or used an item, spell or feature in it. */
export function hasActed(combatant: Combatant5e): boolean {
  const { actor, parent: combat } = combatant;
  if (!actor || !combat || whoseTurn(combat) !== combatant) return false;
  const turn = turnOf(combat);
  return attacksMade(actor) > 0 || cardsIn(usesByTurn, actor, turn).length > 0 || hasDeletedCard(actor, "use");
}

/** Whether an attack's card is of its roller's first attack in that turn. */
export const wasFirstAttack = (attack: Message5e): boolean => stampFlag.get(attack)?.first ?? true;

export async function setAttacksMade(actor: Actor5e, count: number): Promise<void> {
  requireGM(game.user);
  if (!Number.isInteger(count) || count < 0) refuse("turn-record.notACount");
  const combatant = combatantOf(actor);
  if (!combatant?.parent) refuse("turn-record.noFight");
  const turn = turnOf(combatant.parent);
  await correctionFlag.set(combatant, { turn, by: count - attacksOnCards(actor, combatant, turn) });
}

/** The GM's client clears the flag. Until it has, or with no GM online, the round and turn tell that it is stale. */
function isSpent(combatant: Combatant5e): boolean {
  const spent = reactionFlag.get(combatant);
  const combat = combatant.parent;
  if (!spent || !combat || combat.round > spent.round + 1) return false;
  if (spent.backIn && hasReachedTurn(combatant, spent.backIn)) return false;
  return combat.combatant !== combatant || spent.turn === turnOf(combat);
}

/** Whether it has not spent its reaction, and nothing forbids it one. */
export function hasReaction(actor: Actor5e | null | undefined): boolean {
  if (!actor) return true;
  const combatant = combatantOf(actor);
  if (!mayReact(actor)) return false;
  if (isCaughtBySurprise(actor) && !(combatant && hasHadATurn(combatant))) return false;
  return !combatant || !isSpent(combatant);
}

/** For the creature's owner or a GM. Does nothing outside a fight. */
export async function spendReaction(actor: Actor5e | null | undefined): Promise<void> {
  const combatant = combatantOf(actor);
  if (!combatant?.parent || isSpent(combatant)) return;
  const { parent: combat } = combatant;
  await reactionFlag.set(combatant, {
    turn: turnOf(combat),
    round: combat.round,
    backIn: nextTurnRound(actor, "start"),
  });
}

/** For the creature's owner or a GM. */
export async function restoreReaction(actor: Actor5e | null | undefined): Promise<void> {
  const combatant = combatantOf(actor);
  if (combatant) await reactionFlag.unset(combatant);
}

/** Whether the changes of an `updateCombatant` hook may have spent or restored a reaction. */
export const touchesReaction = (changes: object): boolean => reactionFlag.isIn(changes);

function stampAttack(_roll: Roll, config: ProcessConfig, message: MessageConfig): void {
  const actor = config.uncounted ? undefined : rollerOf(config);
  const turn = currentTurn(actor);
  if (!actor || !turn) return;
  const stamp = { id: foundry.utils.randomID(), actor: originalOf(actor).uuid ?? "", turn, first: !attacksMade(actor) };
  flagCard(message, stampFlag, stamp);
}

function stampUse({ activation, actor }: Activity, message: MessageConfig): void {
  const turn = currentTurn(actor);
  if (actor && turn && activation.type !== "reaction")
    flagCard(message, useFlag, { turn, actor: originalOf(actor).uuid ?? "" });
}

let lastShown: string | undefined;

/** The tracker offers some things only until the creature has acted, so it is drawn again for its first deed of a turn. */
function showAction(message: Message5e): void {
  const flag = useFlag.textAt(message, "turn") ? useFlag : stampFlag;
  const key = [flag.textAt(message, "turn"), flag.textAt(message, "actor")].join("");
  if (!key || lastShown === key) return;
  lastShown = key;
  if (ui.combat?.element?.querySelector("[data-until-acted]")) void ui.combat.render();
}

/** Nothing is stored for a card whose stamp is on another too, as a reroll's is. */
async function keepStamps(message: Message5e, { isMine }: DocumentEvent): Promise<void> {
  const [attack, use] = [stampFlag.get(message), useFlag.get(message)];
  const actor = isMine && !isAboutToMove(message) ? creatureAt((attack ?? use)?.actor) : undefined;
  if (!actor || !message.author || !actor.testUserPermission(message.author, "OWNER")) return;
  const isLostAttack = attack && !attacksInChat(actor, attack.turn).has(attack.id);
  const isLostUse = use && !cardsIn(usesByTurn, actor, use.turn).length;
  await Promise.all([
    isLostAttack && keepDeletedCard(actor, attack.turn, "attack", attack.id),
    isLostUse && keepDeletedCard(actor, use.turn, "use"),
  ]);
}

async function noticeReaction({ activation, actor }: Activity): Promise<void> {
  if (activation.type === "reaction" && actor?.isOwner) await spendReaction(actor);
}

async function renewReaction(combatant: Combatant5e, round: number): Promise<void> {
  const spent = reactionFlag.get(combatant);
  const usedThisTurn = spent?.turn === `${combatant.parent?.id} ${round} ${combatant.id}`;
  if (!usedThisTurn && isDue(spent?.backIn, round)) await reactionFlag.unset(combatant);
}

function markTracker({ viewed }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  if (!viewed?.combatants.some(isSpent)) return;
  for (const [combatant, controls] of combatantRows(viewed, tracker)) {
    if (!isSpent(combatant) || !combatant.isOwner) continue;
    const badge = bindActions(spentTemplate({ isGM: game.user.isGM }), {
      restore: () => reactionFlag.unset(combatant),
    });
    addControl(controls, markAsAdded(badge));
  }
}

function offerCorrections({ object: { actor } }: { object: Token.Implementation }, hud: HTMLElement): void {
  const combatant = game.user.isGM ? combatantOf(actor) : undefined;
  if (!actor || !combatant) return;
  addHudSwitch(hud, {
    id: "reaction",
    icon: "fa-reply",
    state: () => ({
      pressed: isSpent(combatant),
      label: t(isSpent(combatant) ? "turn-record.reactionSpent" : "turn-record.reactionLeft"),
    }),
    run: () => (isSpent(combatant) ? restoreReaction(actor) : spendReaction(actor)),
  });
  addHudSwitch(hud, {
    id: "attacks",
    icon: "fa-hand-fist",
    state: () => ({ pressed: attacksMade(actor) > 0, label: t("turn-record.attacks", { count: attacksMade(actor) }) }),
    run: () => setAttacksMade(actor, attacksMade(actor) ? 0 : 1),
  });
}

/** For a rule that asks only `hasActed`. */
export const actionRecord = new Subscription((on) => {
  on(d20Confirmed.only("attack"), stampAttack);
  on(beforeItemCard, ({ activity, message }) => activity && stampUse(activity, message));
  on(created("ChatMessage"), showAction);
  on(deleted("ChatMessage"), keepStamps);
});

const reactionRecord = new Subscription((on) => {
  on(afterUse, ({ activity }) => noticeReaction(activity));
  on(turnStarted, renewReaction);
  on(trackerRendered, markTracker);
  on(tokenHudRendered, offerCorrections);
});

/** Call from the `start` of every rule that reads the record. */
export function keepTurnRecord(on: On): void {
  on.retain(actionRecord);
  on.retain(reactionRecord);
}
