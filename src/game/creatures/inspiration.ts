// A player's points of inspiration. They live on the player's User, and one client at a time writes them: the active
// GM's, or the player's own while no GM is online. So the last point cannot be spent twice.
import type { Consequence } from "../../core/consequences/consequence";
import { Query } from "../../core/events";
import { isCharacter, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { logError, refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { retried } from "../../foundry/retry";
import * as s from "../../foundry/schema";

export type PlayerUser = User.Implementation;

export const MARK_PATH = "system.attributes.inspiration";

/** An option of the updates with which the sheet's mark follows the points. */
export const FOLLOWS_POINTS = "houseRulesInspiration";

export const pointsFlag = new Flag("inspiration", s.integer({ min: 0 }));

/** On a character: the mark as the points last set it. A mark that differs was changed by someone else. */
export const shownFlag = new Flag("inspirationShown", s.boolean(), { ofBody: true });

/** How many points a player can hold. Unanswered, there are no points, and a character has only the system's mark. */
export const pointCap = new Query<[], number>();

/** Whose character it is: the player who has chosen it, or else the first who is named as its owner. */
export function playerOf(actor: Actor5e | null | undefined): PlayerUser | undefined {
  const own = actor && originalOf(actor);
  if (!isCharacter(own)) return undefined;
  const owners = players().filter((user) => own.testUserPermission(user, "OWNER"));
  return (
    owners.find((user) => user.character?.id === own.id) ??
    owners.find((user) => (own.ownership as Record<string, number>)[user.id ?? ""] !== undefined)
  );
}

/** In all their shapes, as each has a mark. */
export const charactersOf = (player: PlayerUser): Creature[] =>
  game.actors.contents.flatMap((actor) => (isCharacter(actor) && playerOf(actor) === player ? [actor] : []));

export const pointsOf = (player: PlayerUser | undefined): number => pointsFlag.get(player) ?? 0;

export function requirePoint(player: PlayerUser): void {
  if (!pointsOf(player)) refuse("inspiration.none", { player: player.name });
}

/** Makes the system's own mark on the player's characters agree with the points, which stand even if this fails. */
export async function showPoints(player: PlayerUser): Promise<void> {
  const inspired = pointsOf(player) > 0;
  const changes = { [MARK_PATH]: inspired, [shownFlag.path]: inspired };
  const updates = charactersOf(player)
    .filter((actor) => !!actor.system.attributes.inspiration !== inspired || !!shownFlag.get(actor) !== inspired)
    .map(({ id }) => ({ _id: id, ...changes }));
  const options: object = { [FOLLOWS_POINTS]: true };
  if (updates.length) await retried(() => Actor.updateDocuments(updates, options)).catch(logError);
}

/** Plans a gain or loss of points, within 0 and the cap. The mark on the player's sheets follows. */
export function changePoints(consequence: Consequence, player: PlayerUser, amount: number): Consequence {
  if (!amount) return consequence;
  return consequence
    .add(player, pointsFlag.path, amount, { max: pointCap.ask() })
    .afterCommit(() => showPoints(player));
}

/** Whose points stand for a character's inspiration, where the table plays with points. */
export const bankOf = (actor: Creature): PlayerUser | undefined => (pointCap.ask() ? playerOf(actor) : undefined);

/** Its player's points, or else 1 for the system's own mark. */
export function inspirationOf(actor: Creature): number {
  const player = bankOf(actor);
  return player ? pointsOf(player) : Number(!!actor.system.attributes.inspiration);
}

export const isInspired = (actor: Creature): boolean => inspirationOf(actor) > 0;

export const mostInspirationOf = (actor: Creature): number =>
  (bankOf(actor) && pointCap.ask()) ?? Number(isCharacter(actor));

/** Roll configuration for several rolls, such as a rite's contributions, of which inspiration may go to one only. */
export const oneInspirationAmong = (group: string): Changes => ({ inspirationGroup: group });

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    inspirationGroup?: string;
  }
}

/** Answer true for a posted roll that cannot be rolled again, as what followed from it cannot be revised. */
export const rollIsFinal = new Query<[message: Message5e], true>();
