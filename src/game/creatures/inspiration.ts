// Inspiration points are stored on the player's User. Only one client writes them, the active GM's or else the player's
// own, so the last point cannot be spent twice.
import * as s from "../../foundry/schema";
import type { Consequence } from "../../core/consequences/consequence";
import { Query } from "../../core/events";
import { type Actor5e, type Creature, isCharacter, type Message5e } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { logError, refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { withRetry } from "../../foundry/promises";

export type PlayerUser = User.Implementation;

export const INSPIRATION_PATH = "system.attributes.inspiration";

/** This option marks the updates that keep a character's inspiration in step with the points. */
export const FOLLOWS_POINTS = "houseRulesInspiration";

export const pointsFlag = new Flag("inspiration", s.integer({ min: 0 }));

/** The inspiration value that the module last set on a character. If the two differ, a user has changed it. */
export const shownFlag = new Flag("inspirationShown", s.boolean(), { staysOnForm: true });

/** A rule answers with the most points that a player can hold. Without an answer, dnd5e's own inspiration is used. */
export const pointCap = new Query<[], number>();

/** Returns the player who has selected this character, or else its first explicit owner. */
export function playerOf(actor: Actor5e | null | undefined): PlayerUser | undefined {
  const own = actor && originalOf(actor);
  if (!isCharacter(own)) return undefined;
  const owners = players().filter((user) => own.testUserPermission(user, "OWNER"));
  return (
    owners.find((user) => user.character?.id === own.id) ??
    owners.find((user) => (own.ownership as Record<string, number>)[user.id ?? ""] !== undefined)
  );
}

/** The result includes every form of a transformed character. */
export const charactersOf = (player: PlayerUser): Creature[] =>
  game.actors.contents.flatMap((actor) => (isCharacter(actor) && playerOf(actor) === player ? [actor] : []));

export const pointsOf = (player: PlayerUser | undefined): number => pointsFlag.get(player) ?? 0;

export function requirePoint(player: PlayerUser): void {
  if (!pointsOf(player)) refuse("inspiration.none", { player: player.name });
}

/** Updates dnd5e's inspiration on the player's characters to match the points. A failure here is only logged. */
export async function syncInspiration(player: PlayerUser): Promise<void> {
  const inspired = pointsOf(player) > 0;
  const changes = { [INSPIRATION_PATH]: inspired, [shownFlag.path]: inspired };
  const updates = charactersOf(player)
    .filter((actor) => !!actor.system.attributes.inspiration !== inspired || !!shownFlag.get(actor) !== inspired)
    .map(({ id }) => ({ _id: id, ...changes }));
  const options: object = { [FOLLOWS_POINTS]: true };
  if (updates.length) await withRetry(() => Actor.updateDocuments(updates, options)).catch(logError);
}

/** Plans a gain or loss of points, between 0 and the cap. */
export function changePoints(consequence: Consequence, player: PlayerUser, amount: number): Consequence {
  if (!amount) return consequence;
  return consequence
    .add(player, pointsFlag.path, amount, { max: pointCap.ask() })
    .afterCommit(() => syncInspiration(player));
}

/** Returns the player whose points are this character's inspiration, if the table plays with points. */
export const pointOwnerOf = (actor: Creature): PlayerUser | undefined => (pointCap.ask() ? playerOf(actor) : undefined);

export function inspirationOf(actor: Creature): number {
  const player = pointOwnerOf(actor);
  return player ? pointsOf(player) : Number(!!actor.system.attributes.inspiration);
}

export const isInspired = (actor: Creature): boolean => inspirationOf(actor) > 0;

export const maxInspirationOf = (actor: Creature): number =>
  (pointOwnerOf(actor) && pointCap.ask()) ?? Number(isCharacter(actor));

/** Returns roll configuration that groups several rolls, so that inspiration can be used on only one of them. */
export const oneInspirationAmong = (group: string): Changes => ({ inspirationGroup: group });

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    inspirationGroup?: string;
  }
}

/** A rule answers true for a roll that can no longer be rerolled or, with `keepsDice`, have its result changed. */
export const rollIsFinal = new Query<[message: Message5e, how?: { keepsDice: boolean }], true>();
