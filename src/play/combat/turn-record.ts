// The record of the turn. Attacks are counted from their cards; a spent reaction is a flag on the combatant, so it
// goes with the fight. Outside a fight there are no turns: every attack is a first, and a reaction is always at hand.
import type { Activity, Actor5e, Message5e } from "../../dnd5e/documents";
import { flagCard, rollerOf, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { recentMessages } from "../../foundry/recent-messages";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { touches } from "../../foundry/updates";
import { shared } from "../../rulebook/shared";
import { d20Confirmed, d20KindOf } from "../moments/d20";
import { combatantOf, turnStarted } from "./fights";
import { tokenHudDrawn, trackerDrawn } from "../moments/renders";
import { requireGM } from "../requests/request";
import { addHudSwitch } from "../interface/token-hud";
import * as s from "../../foundry/schema";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** This roll continues an earlier attack, and is not another. */
    uncounted?: boolean;
  }
}

interface Stamp {
  /** Shared by a card and its reroll. */
  id: string;
  actor: string;
  turn: string;
  first: boolean;
}

const stampFlag = new Flag("attackMade", s.unchecked<Stamp>());
const correctionFlag = new Flag("attacksCorrected", s.unchecked<{ turn: string; by: number }>());
const reactionFlag = new Flag("reactionSpent", s.unchecked<{ turn: string; round: number }>());
const spentTemplate = template("table/reaction-spent");

/** By the creature, not its index, which changes under initiative slots. */
const turnOf = (combat: Combat5e): string => `${combat.id} ${combat.round} ${combat.combatant?.id}`;

/** Names the current turn of the creature's fight, whoever's it is. Undefined outside a fight. */
export function currentTurn(actor: Actor5e | null | undefined): string | undefined {
  const combat = combatantOf(actor)?.parent;
  return combat ? turnOf(combat) : undefined;
}

export function isOwnTurn(actor: Actor5e | null | undefined): boolean {
  return !!actor && combatantOf(actor)?.parent?.combatant?.actor === actor;
}

function attacksOnCards(actor: Actor5e, turn: string): number {
  const ids = new Set<string>();
  for (const message of recentMessages()) {
    const stamp = stampFlag.get(message);
    if (stamp?.turn !== turn || stamp.actor !== actor.uuid) continue;
    if (message.author && actor.testUserPermission(message.author, "OWNER")) ids.add(stamp.id);
  }
  return ids.size;
}

/** How many attacks the creature has made in the current turn. */
export function attacksMade(actor: Actor5e): number {
  const combatant = combatantOf(actor);
  if (!combatant?.parent) return 0;
  const [turn, correction] = [turnOf(combatant.parent), correctionFlag.get(combatant)];
  return Math.max(0, attacksOnCards(actor, turn) + (correction?.turn === turn ? correction.by : 0));
}

/** Whether an attack's card is of its roller's first attack in that turn. */
export const wasFirstAttack = (attack: Message5e): boolean => stampFlag.get(attack)?.first ?? true;

export async function setAttacksMade(actor: Actor5e, count: number): Promise<void> {
  requireGM(game.user);
  if (!Number.isInteger(count) || count < 0) refuse("turn-record.notACount");
  const combatant = combatantOf(actor);
  if (!combatant?.parent) refuse("turn-record.noFight");
  const turn = turnOf(combatant.parent);
  await correctionFlag.set(combatant, { turn, by: count - attacksOnCards(actor, turn) });
}

/** The GM's client clears the flag. Until it has, or with no GM online, the round and turn tell that it is stale. */
function isSpent(combatant: Combatant5e): boolean {
  const [spent, combat] = [reactionFlag.get(combatant), combatant.parent];
  if (!spent || !combat || combat.round > spent.round + 1) return false;
  return combat.combatant !== combatant || spent.turn === turnOf(combat);
}

export function hasReaction(actor: Actor5e | null | undefined): boolean {
  const combatant = combatantOf(actor);
  return !combatant || !isSpent(combatant);
}

/** For the creature's owner or a GM. Does nothing outside a fight. */
export async function spendReaction(actor: Actor5e | null | undefined): Promise<void> {
  const combatant = combatantOf(actor);
  if (!combatant?.parent || isSpent(combatant)) return;
  await reactionFlag.set(combatant, { turn: turnOf(combatant.parent), round: combatant.parent.round });
}

/** For the creature's owner or a GM. */
export async function restoreReaction(actor: Actor5e | null | undefined): Promise<void> {
  const combatant = combatantOf(actor);
  if (combatant) await reactionFlag.unset(combatant);
}

/** Whether the changes of an `updateCombatant` hook may have spent or restored a reaction. */
export const touchesReaction = (changes: object): boolean => touches(changes, reactionFlag.path);

function stampAttack(_roll: Roll, config: ProcessConfig, message: MessageConfig): void {
  const actor = d20KindOf(config) === "attack" && !config.uncounted ? rollerOf(config) : undefined;
  const turn = currentTurn(actor);
  if (!actor || !turn) return;
  const stamp = { id: foundry.utils.randomID(), actor: actor.uuid, turn, first: !attacksMade(actor) };
  flagCard(message, stampFlag, stamp);
}

async function noticeReaction({ activation, actor }: Activity): Promise<void> {
  if (activation.type === "reaction" && actor?.isOwner) await spendReaction(actor);
}

async function renewReaction(combatant: Combatant5e, round: number): Promise<void> {
  const usedThisTurn = reactionFlag.get(combatant)?.turn === `${combatant.parent?.id} ${round} ${combatant.id}`;
  if (!usedThisTurn) await reactionFlag.unset(combatant);
}

function markTracker({ viewed }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  for (const combatant of viewed?.combatants.filter((each) => isSpent(each) && each.isOwner) ?? []) {
    const row = tracker.querySelector(`[data-combatant-id="${combatant.id}"]`);
    const badge = bindActions(spentTemplate({ isGM: game.user.isGM }), {
      restore: () => reactionFlag.unset(combatant),
    });
    (row?.querySelector(".combatant-controls") ?? row)?.append(mark(badge));
  }
}

function offerCorrections({ object: { actor } }: { object: Token.Implementation }, hud: HTMLElement): void {
  if (!game.user.isGM || !actor || !combatantOf(actor)) return;
  addHudSwitch(hud, {
    id: "reaction",
    icon: "fa-reply",
    state: () => ({
      pressed: !hasReaction(actor),
      label: t(hasReaction(actor) ? "turn-record.reactionLeft" : "turn-record.reactionSpent"),
    }),
    run: () => (hasReaction(actor) ? spendReaction(actor) : restoreReaction(actor)),
  });
  addHudSwitch(hud, {
    id: "attacks",
    icon: "fa-hand-fist",
    state: () => ({ pressed: attacksMade(actor) > 0, label: t("turn-record.attacks", { count: attacksMade(actor) }) }),
    run: () => setAttacksMade(actor, attacksMade(actor) ? 0 : 1),
  });
}

/** Call from the `start` of every rule that reads the record. */
export const keepTurnRecord = shared((on) => {
  on(d20Confirmed, stampAttack);
  on.hook("dnd5e.postUseActivity", noticeReaction);
  on(turnStarted, renewReaction);
  on(trackerDrawn, markTracker);
  on(tokenHudDrawn, offerCorrections);
});
