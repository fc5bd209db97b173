// How points come and go: the start of a session, awards and gifts.
import type { Actor5e } from "../../dnd5e/documents";
import type { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { t } from "../../foundry/text";
import { running } from "../../rulebook/rule";
import {
  exchangePoints,
  playerOf,
  pointsFlag,
  pointsOf,
  setPoints,
  spendPoint,
  type Player,
} from "../../play/creatures/inspiration";
import { defineRequest, requireGM, type Sender } from "../../play/requests/request";
import { tell } from "./notice";

export const POOL_SIZE = 3;
const SESSION_POINTS = 1;

export const isPool = (): boolean => running.get("inspiration")?.variant === "pool";

export const mostPoints = (): number => (isPool() ? POOL_SIZE : 1);

export function requireVariant(variant: "pool" | "player"): void {
  if (isPool() !== (variant === "pool")) refuse("inspiration.otherVariant");
}

export const playerWith = (id: unknown): Player =>
  players().find((player) => player.id === id) ?? refuse("inspiration.noPlayer");

/** The player whose point is at stake: the sender, or anyone if a GM asks. */
export function payerFor(sender: Sender, id: unknown): Player {
  if (id !== sender.id) requireGM(sender);
  return playerWith(id);
}

/** Who pays for a creature's roll: a player for any creature of theirs, while a GM acts for the character's player. */
export function payerOf(actor: Actor5e | null | undefined, user: Sender): Player | undefined {
  if (user.isGM) return playerOf(actor);
  return actor?.testUserPermission(user, "OWNER") ? user : undefined;
}

export function requirePoint(player: Player): void {
  if (!pointsOf(player)) refuse("inspiration.none", { player: player.name });
}

export function requireRoom(player: Player): void {
  if (pointsOf(player) >= mostPoints()) refuse("inspiration.full", { player: player.name, most: mostPoints() });
}

/** Only inside a request. */
async function addPoint(player: Player): Promise<void> {
  requireRoom(player);
  await setPoints(player, pointsOf(player) + 1);
}

/** Gives back the point that a flag on a creature holds for a roll. Only inside a request. */
export function returnPoint(
  player: Player | undefined,
  actor: Actor5e,
  held: Flag<unknown>,
  most: number,
): Promise<void> {
  if (!player) return held.unset(actor);
  const receipt = { uuid: actor.uuid, path: held.path };
  return exchangePoints(player, Math.min(pointsOf(player) + 1, most), receipt, () => held.unset(actor));
}

export const requestPoints = defineRequest<{ player: string | null; points: number }>({
  name: "setInspiration",
  rule: "inspiration",
  async run({ player, points }, sender) {
    requireGM(sender);
    if (!Number.isInteger(points) || points < 0 || points > mostPoints())
      refuse("inspiration.notPoints", { most: mostPoints() });
    await setPoints(playerWith(player), points);
  },
});

export const requestAward = defineRequest<{ player: string | null }>({
  name: "awardInspiration",
  rule: "inspiration",
  async run({ player: id }, sender) {
    requireGM(sender);
    const player = playerWith(id);
    await addPoint(player);
    await tell(t("inspiration.awarded", { player: player.name }));
  },
});

export const requestSession = defineRequest<null>({
  name: "startSession",
  rule: "inspiration",
  async run(_nothing, sender) {
    requireGM(sender);
    requireVariant("pool");
    for (const player of players()) await setPoints(player, SESSION_POINTS);
    await tell(t("inspiration.sessionStarted"));
  },
});

export const requestGift = defineRequest<{ from: string | null; to: string | null }>({
  name: "giveInspiration",
  rule: "inspiration",
  async run({ from, to }, sender) {
    requireVariant("pool");
    const [giver, receiver] = [payerFor(sender, from), playerWith(to)];
    if (giver === receiver) refuse("inspiration.notYourself");
    requireRoom(receiver);
    await spendPoint(giver, { uuid: receiver.uuid, path: pointsFlag.path }, () => addPoint(receiver));
    await tell(t("inspiration.gave", { giver: giver.name, player: receiver.name }));
  },
});
