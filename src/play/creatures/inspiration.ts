// A player's points of inspiration. They live on the player's User, and one client at a time writes them: the active
// GM's, or the player's own while no GM is online. So the last point cannot be spent twice.
import { isCharacter, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { logError, refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { retried } from "../../foundry/retry";
import { Moment } from "../../rulebook/moment";
import { exchange, type Receipt } from "../consequences/exchange";
import * as s from "../../foundry/schema";

export type Player = User.Implementation;

export const MARK_PATH = "system.attributes.inspiration";

/** An option of the updates with which the sheet's mark follows the points. */
export const FOLLOWS_POINTS = "houseRulesInspiration";

const REMEMBERED_GROUPS = 10;

export const pointsFlag = new Flag("inspiration", s.number());
const groupsFlag = new Flag("inspiredGroups", s.list(s.string()));

/** On a character: the mark as the points last set it. A mark that differs was changed by someone else. */
export const shownFlag = new Flag("inspirationShown", s.boolean());

/** Whose character it is: the player who has chosen it, or else the first who is named as its owner. */
export function playerOf(actor: Actor5e | null | undefined): Player | undefined {
  if (!isCharacter(actor)) return undefined;
  const owners = players().filter((user) => actor.testUserPermission(user, "OWNER"));
  return (
    owners.find((user) => user.character?.id === actor.id) ??
    owners.find((user) => (actor.ownership as Record<string, number>)[user.id ?? ""] !== undefined)
  );
}

export const charactersOf = (player: Player): Creature[] =>
  game.actors.contents.flatMap((actor) => (isCharacter(actor) && playerOf(actor) === player ? [actor] : []));

export function pointsOf(player: Player | undefined): number {
  const points = pointsFlag.get(player);
  return Number.isInteger(points) ? Math.max(0, points ?? 0) : 0;
}

/** Makes the system's own mark on the player's characters agree with the points, which stand even if this fails. */
async function showPoints(player: Player): Promise<void> {
  const inspired = pointsOf(player) > 0;
  const changes = { [MARK_PATH]: inspired, [shownFlag.path]: inspired };
  for (const actor of charactersOf(player)) {
    if (!!actor.system.attributes.inspiration !== inspired || !!shownFlag.get(actor) !== inspired)
      await retried(() => update(actor, changes, { [FOLLOWS_POINTS]: true })).catch(logError);
  }
}

/** Only inside a request, or `inTurn` on the client that keeps the points. */
export async function setPoints(player: Player, points: number): Promise<void> {
  await pointsFlag.set(player, points);
  await showPoints(player);
}

/** Whether this client is the one that writes the player's points. */
export const keepsPointsOf = (player: Player): boolean =>
  game.users.activeGM ? game.user.isActiveGM : player === game.user;

/** Sets a player's points, which go back to what they were unless `work` gets done. Only inside a request. */
export async function exchangePoints<Result>(
  player: Player,
  points: number,
  receipt: Receipt,
  work: () => Promise<Result>,
  more: Changes = {},
): Promise<Result> {
  const result = await exchange(player, { [pointsFlag.path]: points, ...more }, receipt, work);
  await showPoints(player);
  return result;
}

/** Takes a point in exchange for `work`. Of the rolls in one `group`, a point may go to one. */
export function spendPoint<Result>(
  player: Player,
  receipt: Receipt,
  work: () => Promise<Result>,
  group?: string,
): Promise<Result> {
  const points = pointsOf(player);
  if (!points) refuse("inspiration.none", { player: player.name });
  if (group && isGroupInspired(group)) refuse("inspiration.oneOfGroup");
  return exchangePoints(player, points - 1, receipt, work, group ? groupChange(player, group) : {});
}

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    inspirationGroup?: string;
  }
}

/** Roll configuration for several rolls, such as a rite's contributions, of which inspiration may go to one only. */
export const oneInspirationAmong = (group: string): Changes => ({ inspirationGroup: group });

export const isGroupInspired = (group: string): boolean =>
  game.users.some((user) => [groupsFlag.get(user)].flat().includes(group));

/** The change to a User that records that inspiration has gone to a roll of this group. */
export const groupChange = (user: Player, group: string): Changes => ({
  [groupsFlag.path]: [...(groupsFlag.get(user) ?? []), group].slice(-REMEMBERED_GROUPS),
});

/** A posted roll could be rolled again for a point. Return false where what followed from it cannot be revised. */
export const rerollOffered = new Moment<[message: Message5e]>();
