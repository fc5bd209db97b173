// The record of the turn. Attacks are counted from their cards; a spent reaction is a flag on the combatant, so it
// goes with the fight. Outside a fight there are no turns: every attack is a first, and a reaction is always at hand.
import type { Activity, Actor5e, Message5e } from "../dnd5e/documents";
import { flagCard, rollerOf, type MessageConfig, type ProcessConfig } from "../dnd5e/rolls";
import { bindActions } from "../foundry/actions";
import type { Fight, Fighter } from "../foundry/combat";
import { Flag } from "../foundry/flags";
import { refuse } from "../foundry/notify";
import { recentMessages } from "../foundry/recent-messages";
import { mark } from "../foundry/redraw";
import { template } from "../foundry/templates";
import { t } from "../foundry/text";
import { touches } from "../foundry/updates";
import { shared } from "../rulebook/shared";
import { d20Confirmed, d20KindOf } from "./d20";
import { fighterOf, turnStarted } from "./fight";
import { tokenHudDrawn, trackerDrawn } from "./interface";
import { requireGM } from "./requests";
import { addHudSwitch } from "./token-hud";

declare module "../dnd5e/rolls" {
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

const stampFlag = new Flag<Stamp>("attackMade");
const correctionFlag = new Flag<{ turn: string; by: number }>("attacksCorrected");
const reactionFlag = new Flag<{ turn: string; round: number }>("reactionSpent");
const spentTemplate = template("table/reaction-spent");

/** By the creature, not its index, which changes under initiative slots. */
const turnOf = (combat: Fight): string => `${combat.id} ${combat.round} ${combat.combatant?.id}`;

/** Names the current turn of the creature's fight, whoever's it is. Undefined outside a fight. */
export function currentTurn(actor: Actor5e | null | undefined): string | undefined {
  const combat = fighterOf(actor)?.parent;
  return combat ? turnOf(combat) : undefined;
}

export function isOwnTurn(actor: Actor5e | null | undefined): boolean {
  return !!actor && fighterOf(actor)?.parent?.combatant?.actor === actor;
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
  const fighter = fighterOf(actor);
  if (!fighter?.parent) return 0;
  const [turn, correction] = [turnOf(fighter.parent), correctionFlag.get(fighter)];
  return Math.max(0, attacksOnCards(actor, turn) + (correction?.turn === turn ? correction.by : 0));
}

/** Whether an attack's card is of its roller's first attack in that turn. */
export const wasFirstAttack = (attack: Message5e): boolean => stampFlag.get(attack)?.first ?? true;

export async function setAttacksMade(actor: Actor5e, count: number): Promise<void> {
  requireGM(game.user);
  if (!Number.isInteger(count) || count < 0) refuse("turn-record.notACount");
  const fighter = fighterOf(actor);
  if (!fighter?.parent) refuse("turn-record.noFight");
  const turn = turnOf(fighter.parent);
  await correctionFlag.set(fighter, { turn, by: count - attacksOnCards(actor, turn) });
}

/** The GM's client clears the flag. Until it has, or with no GM online, the round and turn tell that it is stale. */
function isSpent(fighter: Fighter): boolean {
  const [spent, combat] = [reactionFlag.get(fighter), fighter.parent];
  if (!spent || !combat || combat.round > spent.round + 1) return false;
  return combat.combatant !== fighter || spent.turn === turnOf(combat);
}

export function hasReaction(actor: Actor5e | null | undefined): boolean {
  const fighter = fighterOf(actor);
  return !fighter || !isSpent(fighter);
}

/** For the creature's owner or a GM. Does nothing outside a fight. */
export async function spendReaction(actor: Actor5e | null | undefined): Promise<void> {
  const fighter = fighterOf(actor);
  if (!fighter?.parent || isSpent(fighter)) return;
  await reactionFlag.set(fighter, { turn: turnOf(fighter.parent), round: fighter.parent.round });
}

/** For the creature's owner or a GM. */
export async function restoreReaction(actor: Actor5e | null | undefined): Promise<void> {
  const fighter = fighterOf(actor);
  if (fighter) await reactionFlag.unset(fighter);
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

async function renewReaction(fighter: Fighter, round: number): Promise<void> {
  const usedThisTurn = reactionFlag.get(fighter)?.turn === `${fighter.parent?.id} ${round} ${fighter.id}`;
  if (!usedThisTurn) await reactionFlag.unset(fighter);
}

function markTracker({ viewed }: { viewed: Fight | null }, tracker: HTMLElement): void {
  for (const fighter of viewed?.combatants.filter((each) => isSpent(each) && each.isOwner) ?? []) {
    const row = tracker.querySelector(`[data-combatant-id="${fighter.id}"]`);
    const badge = bindActions(spentTemplate({ isGM: game.user.isGM }), { restore: () => reactionFlag.unset(fighter) });
    (row?.querySelector(".combatant-controls") ?? row)?.append(mark(badge));
  }
}

function offerCorrections({ object: { actor } }: { object: Token.Implementation }, hud: HTMLElement): void {
  if (!game.user.isGM || !actor || !fighterOf(actor)) return;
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
