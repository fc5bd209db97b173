import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { defineRequest, requireGM, type Sender } from "../../core/requests";
import type { Actor5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { changePoints, playerOf, pointsOf, requirePoint, type PlayerUser } from "../../game/creatures/inspiration";
import { isPool, maxPoints, options, sessionPoints } from "./options";

const rule = "inspiration";

export function requireVariant(variant: "pool" | "player", isAllowed = true): void {
  if (isPool() !== (variant === "pool") || !isAllowed) refuse("inspiration.otherVariant");
}

export const requirePlayer = (id: unknown): PlayerUser =>
  players().find((player) => player.id === id) ?? refuse("inspiration.noPlayer");

/** Returns the player with this id. Only a GM may name someone other than the sender. */
export function payerFor(sender: Sender, id: unknown): PlayerUser {
  if (id !== sender.id) requireGM(sender);
  return requirePlayer(id);
}

/** A player pays for any creature that they own. A GM spends the points of the character's player. */
export function payerOf(actor: Actor5e | null | undefined, user: Sender): PlayerUser | undefined {
  if (user.isGM) return playerOf(actor);
  return actor?.testUserPermission(user, "OWNER") ? user : undefined;
}

export function requireRoom(player: PlayerUser): void {
  if (pointsOf(player) >= maxPoints()) refuse("inspiration.full", { player: player.name, most: maxPoints() });
}

export function gainPoint(consequence: Consequence, player: PlayerUser): Consequence {
  requireRoom(player);
  return changePoints(consequence, player, 1);
}

export function spendPoint(consequence: Consequence, player: PlayerUser): Consequence {
  requirePoint(player);
  return changePoints(consequence, player, -1);
}

/** Lets the GM correct a player's points without a chat card. */
export const requestPoints = defineRequest({
  rule,
  name: "setInspiration",
  schema: s.object({ player: s.string(), points: s.number() }),
  async run({ player: id, points }, sender) {
    requireGM(sender);
    if (!Number.isInteger(points) || points < 0 || points > maxPoints())
      refuse("inspiration.notPoints", { most: maxPoints() });
    const player = requirePlayer(id);
    await changePoints(new Consequence(rule), player, points - pointsOf(player)).commit();
  },
});

export const requestAward = defineRequest({
  rule,
  name: "awardInspiration",
  schema: s.object({ player: s.string() }),
  async run({ player: id }, sender) {
    requireGM(sender);
    const player = requirePlayer(id);
    const award = gainPoint(new Consequence(rule, { by: sender }), player);
    await planAnnouncement(award, t("inspiration.awarded", { player: player.name })).commit();
  },
});

function sessionGain(held: number): number {
  const { leftOver } = options();
  if (leftOver === "kept") return sessionPoints();
  return leftOver === "toppedUp" ? Math.max(0, sessionPoints() - held) : sessionPoints() - held;
}

export const requestSession = defineRequest({
  rule,
  name: "startSession",
  schema: s.anything(),
  async run(_nothing, sender) {
    requireGM(sender);
    requireVariant("pool");
    const session = new Consequence(rule, { by: sender });
    for (const player of players()) changePoints(session, player, sessionGain(pointsOf(player)));
    const text = t(`inspiration.sessionStarted.${options().leftOver}`, { points: sessionPoints() });
    await planAnnouncement(session, text).commit();
  },
});

export const requestGift = defineRequest({
  rule,
  name: "giveInspiration",
  schema: s.object({ from: s.string(), to: s.string() }),
  async run({ from, to }, sender) {
    requireVariant("pool", options().gifts);
    const giver = payerFor(sender, from);
    const receiver = requirePlayer(to);
    if (giver === receiver) refuse("inspiration.notYourself");
    requireRoom(receiver);
    const gift = new Consequence(rule, { by: sender });
    spendPoint(gift, giver);
    gainPoint(gift, receiver);
    await planAnnouncement(gift, t("inspiration.gave", { giver: giver.name, player: receiver.name })).commit();
  },
});
