// Tracks what a creature has done this turn. Attacks and item uses are counted from their cards, and a spent reaction
// is a flag on the combatant. Outside combat every attack counts as the first, and a reaction is always available.
import { Subscription } from "../../core/events";
import { requireGM } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { type Activity, type Actor5e, creatureAt, type Message5e } from "../../dnd5e/documents";
import { isSurprised, mayReact } from "../../dnd5e/reactions";
import { isAboutToMove } from "../../dnd5e/roll-cards";
import { flagCard, type MessageConfig, type ProcessConfig, rollerOf } from "../../dnd5e/rolls";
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
import { currentCombatant, hasReachedTurn } from "../../foundry/turn-order";
import { afterUse, beforeItemCard } from "../events/activities";
import { d20Confirmed } from "../events/d20";
import { created, deleted, type DocumentEvent } from "../events/documents";
import { tokenHudRendered, trackerRendered } from "../events/renders";
import { addHudSwitch } from "../ui/token-hud";
import { combatantOf } from "./combats";
import { countDeleted, deletedCounts } from "./deleted-cards";
import { hasHadATurn, isDue, nextTurnRound, turnStarted } from "./turns";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** The roll continues an earlier attack, and is not counted as another. */
    uncounted?: boolean;
  }
}

const ACTOR_AND_TURN = { actor: s.string(), turn: s.string() };

/** Set on an attack's card. A card and its reroll have the same id. */
const attackFlag = new Flag("attackMade", s.object({ ...ACTOR_AND_TURN, id: s.string(), first: s.boolean() }));
/** Set on the card of an item, spell or feature that was used. */
const useFlag = new Flag("usedInTurn", s.object(ACTOR_AND_TURN));
const attacksByTurn = new MessageIndex((card) => attackFlag.textAt(card, "turn"));
const usesByTurn = new MessageIndex((card) => useFlag.textAt(card, "turn"));
const correctionFlag = new Flag("attacksCorrected", s.object({ turn: s.string(), by: s.integer() }));
const reactionFlag = new Flag(
  "reactionSpent",
  s.object({
    turn: s.string(),
    round: s.integer(),
    /** The round of the turn in which the reaction comes back. */
    backIn: s.optional(s.integer()),
  }),
);
const spentTemplate = template("table/reaction-spent");

/** This uses the combatant's id, because its index changes under initiative slots. */
const turnOf = (combat: Combat5e): string => `${combat.id} ${combat.round} ${combat.combatant?.id}`;

/** Returns a key for the current turn of the creature's combat, whoever is acting. It is undefined outside combat. */
export function currentTurn(actor: Actor5e | null | undefined): string | undefined {
  const combat = combatantOf(actor)?.parent;
  return combat ? turnOf(combat) : undefined;
}

export function isOwnTurn(actor: Actor5e | null | undefined): boolean {
  return isSameCreature(currentCombatant(combatantOf(actor)?.parent)?.actor, actor);
}

/** A card only counts if its author owns the creature. */
function cardsIn(index: MessageIndex, actor: Actor5e, turn: string): Message5e[] {
  const { uuid } = originalOf(actor);
  const isFor = (card: Message5e): boolean => (attackFlag.get(card) ?? useFlag.get(card))?.actor === uuid;
  return index.get(turn).filter((card) => isFor(card) && card.author && actor.testUserPermission(card.author, "OWNER"));
}

export const hasDeletedCard = (actor: Actor5e, kind: string): boolean =>
  !!deletedCounts(combatantOf(actor), currentTurn(actor))[kind];

/** Records that a card from `turn` was deleted, for as long as that turn lasts. */
export async function countDeletedCard(
  actor: Actor5e,
  turn: string | undefined,
  kind: string,
  id = kind,
): Promise<void> {
  const combatant = combatantOf(actor);
  if (turn && combatant?.isOwner && turn === currentTurn(actor)) await countDeleted(combatant, turn, kind, id);
}

const attacksInChat = (actor: Actor5e, turn: string): Set<string | undefined> =>
  new Set(cardsIn(attacksByTurn, actor, turn).map((card) => attackFlag.get(card)?.id));

const attacksOnCards = (actor: Actor5e, combatant: Combatant5e, turn: string): number =>
  attacksInChat(actor, turn).size + (deletedCounts(combatant, turn).attack ?? 0);

export function attacksMade(actor: Actor5e): number {
  const combatant = combatantOf(actor);
  if (!combatant?.parent) return 0;
  const turn = turnOf(combatant.parent);
  const correction = correctionFlag.get(combatant);
  return Math.max(0, attacksOnCards(actor, combatant, turn) + (correction?.turn === turn ? correction.by : 0));
}

/** Returns true if it is the combatant's turn, and they have attacked or used an item in it. */
export function hasActed(combatant: Combatant5e): boolean {
  const { actor, parent: combat } = combatant;
  if (!actor || !combat || currentCombatant(combat) !== combatant) return false;
  const turn = turnOf(combat);
  return attacksMade(actor) > 0 || cardsIn(usesByTurn, actor, turn).length > 0 || hasDeletedCard(actor, "use");
}

/** Returns true if a card has its creature's first attack of that turn. */
export const wasFirstAttack = (attack: Message5e): boolean => attackFlag.get(attack)?.first ?? true;

export async function setAttacksMade(actor: Actor5e, count: number): Promise<void> {
  requireGM(game.user);
  if (!Number.isInteger(count) || count < 0) refuse("turn-record.notACount");
  const combatant = combatantOf(actor);
  if (!combatant?.parent) refuse("turn-record.noFight");
  const turn = turnOf(combatant.parent);
  await correctionFlag.set(combatant, { turn, by: count - attacksOnCards(actor, combatant, turn) });
}

/** The GM's client clears the flag. Until then, or with no GM online, the round and turn show that it has expired. */
function isSpent(combatant: Combatant5e): boolean {
  const spent = reactionFlag.get(combatant);
  const combat = combatant.parent;
  if (!spent || !combat || combat.round > spent.round + 1) return false;
  if (spent.backIn && hasReachedTurn(combatant, spent.backIn)) return false;
  return combat.combatant !== combatant || spent.turn === turnOf(combat);
}

/** Returns true if the creature has not spent its reaction, and nothing prevents it from taking one. */
export function hasReaction(actor: Actor5e | null | undefined): boolean {
  if (!actor) return true;
  const combatant = combatantOf(actor);
  if (!mayReact(actor)) return false;
  if (isSurprised(actor) && !(combatant && hasHadATurn(combatant))) return false;
  return !combatant || !isSpent(combatant);
}

/** This does nothing outside combat. */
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

export async function restoreReaction(actor: Actor5e | null | undefined): Promise<void> {
  const combatant = combatantOf(actor);
  if (combatant) await reactionFlag.unset(combatant);
}

export const touchesReaction = (changes: object): boolean => reactionFlag.isIn(changes);

function flagAttack(_roll: Roll, config: ProcessConfig, message: MessageConfig): void {
  const actor = config.uncounted ? undefined : rollerOf(config);
  const turn = currentTurn(actor);
  if (!actor || !turn) return;
  const attack = {
    id: foundry.utils.randomID(),
    actor: originalOf(actor).uuid ?? "",
    turn,
    first: !attacksMade(actor),
  };
  flagCard(message, attackFlag, attack);
}

function flagUse({ activation, actor }: Activity, message: MessageConfig): void {
  const turn = currentTurn(actor);
  if (actor && turn && activation.type !== "reaction")
    flagCard(message, useFlag, { turn, actor: originalOf(actor).uuid ?? "" });
}

let lastShown: string | undefined;

/** The tracker shows some buttons only until the creature has acted, so its first action re-renders the tracker. */
function showAction(message: Message5e): void {
  const flag = useFlag.textAt(message, "turn") ? useFlag : attackFlag;
  const key = [flag.textAt(message, "turn"), flag.textAt(message, "actor")].join("");
  if (!key || lastShown === key) return;
  lastShown = key;
  if (ui.combat?.element?.querySelector("[data-until-acted]")) void ui.combat.render();
}

/** Nothing is counted if another card still has the same id, as a reroll does. */
async function recordDeletedCard(message: Message5e, { isMine }: DocumentEvent): Promise<void> {
  const [attack, use] = [attackFlag.get(message), useFlag.get(message)];
  const actor = isMine && !isAboutToMove(message) ? creatureAt((attack ?? use)?.actor) : undefined;
  if (!actor || !message.author || !actor.testUserPermission(message.author, "OWNER")) return;
  const isLostAttack = attack && !attacksInChat(actor, attack.turn).has(attack.id);
  const isLostUse = use && !cardsIn(usesByTurn, actor, use.turn).length;
  await Promise.all([
    isLostAttack && countDeletedCard(actor, attack.turn, "attack", attack.id),
    isLostUse && countDeletedCard(actor, use.turn, "use"),
  ]);
}

async function spendReactionOnUse({ activation, actor }: Activity): Promise<void> {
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

function addHudSwitches({ object: { actor } }: { object: Token.Implementation }, hud: HTMLElement): void {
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

/** A rule that only needs `hasActed` retains this instead of calling `trackTurns`. */
export const actionRecord = new Subscription((on) => {
  on(d20Confirmed.only("attack"), flagAttack);
  on(beforeItemCard, ({ activity, message }) => activity && flagUse(activity, message));
  on(created("ChatMessage"), showAction);
  on(deleted("ChatMessage"), recordDeletedCard);
});

const reactionRecord = new Subscription((on) => {
  on(afterUse, ({ activity }) => spendReactionOnUse(activity));
  on(turnStarted, renewReaction);
  on(trackerRendered, markTracker);
  on(tokenHudRendered, addHudSwitches);
});

/** Call this from the `start` of every rule that reads attacks or reactions. */
export function trackTurns(on: On): void {
  on.retain(actionRecord);
  on.retain(reactionRecord);
}
