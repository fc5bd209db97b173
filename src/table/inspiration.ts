// A player's points of inspiration. They live on the player's User, and one client at a time writes them: the active
// GM's, or the player's own while no GM is online. So the last point cannot be spent twice.
import { isCharacter, type Actor5e, type Creature, type Message5e } from "../dnd5e/documents";
import { Flag, update } from "../foundry/flags";
import type { Changes } from "../foundry/module";
import { refuse } from "../foundry/notify";
import { players } from "../foundry/players";
import { orUndo } from "../foundry/undo";
import { Moment } from "../rulebook/moment";

export type Player = User.Implementation;

export const MARK_PATH = "system.attributes.inspiration";

/** An option of the updates with which the sheet's mark follows the points. */
export const FOLLOWS_POINTS = "houseRulesInspiration";

const REMEMBERED_GROUPS = 10;

export const pointsFlag = new Flag<number>("inspiration");
const groupsFlag = new Flag<string[]>("inspiredGroups");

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

/** Makes the system's own mark on the player's characters agree with the points. */
async function showPoints(player: Player): Promise<void> {
  const inspired = pointsOf(player) > 0;
  for (const actor of charactersOf(player)) {
    if (!!actor.system.attributes.inspiration !== inspired)
      await update(actor, { [MARK_PATH]: inspired }, { [FOLLOWS_POINTS]: true });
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

/**
 * Takes a point for `work`, and gives it back if that fails. Only inside a request. Of the rolls in one `group`, a
 * point may go to one.
 */
export async function spendPoint<Result>(player: Player, work: () => Promise<Result>, group?: string): Promise<Result> {
  const points = pointsOf(player);
  if (!points) refuse("inspiration.none", { player: player.name });
  if (group && isGroupInspired(group)) refuse("inspiration.oneOfGroup");
  const groups = groupsFlag.get(player) ?? [];
  await update(player, { [pointsFlag.path]: points - 1, ...(group && groupChange(player, group)) });
  const result = await orUndo(work, () => update(player, { [pointsFlag.path]: points, [groupsFlag.path]: groups }));
  await showPoints(player);
  return result;
}

declare module "../dnd5e/rolls" {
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
