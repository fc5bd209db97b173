// Keeps dnd5e's inspiration checkbox on a player's characters in step with the player's points, whichever one changes.
import { undone } from "../../core/consequences/reversing";
import { enqueue } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { read } from "../../foundry/lookup";
import { players } from "../../foundry/players";
import { changesPath } from "../../foundry/updates";
import {
  charactersOf,
  FOLLOWS_POINTS,
  INSPIRATION_PATH,
  playerOf,
  type PlayerUser,
  pointsFlag,
  pointsOf,
  shownFlag,
  syncInspiration,
} from "../../game/creatures/inspiration";
import { created, updated } from "../../game/events/documents";
import { userConnected, worldReady } from "../../game/events/world";
import { isPool, maxPoints, sessionPoints } from "./options";

const keepsPointsOf = (player: PlayerUser): boolean =>
  game.users.activeGM ? game.user.isActiveGM : player === game.user;

/** Returns the checkbox values that something other than the module has changed. */
const changedCheckboxes = (player: PlayerUser): boolean[] =>
  charactersOf(player).flatMap((actor) => {
    const marked = !!actor.system.attributes.inspiration;
    return marked === !!shownFlag.get(actor) ? [] : marked;
  });

const isAwarded = (player: PlayerUser): boolean => changedCheckboxes(player).includes(true);

const isSpent = (player: PlayerUser): boolean =>
  changedCheckboxes(player).length > 0 && !charactersOf(player).some((actor) => actor.system.attributes.inspiration);

async function recount(player: PlayerUser | undefined, count: (points: number) => number): Promise<void> {
  if (!player || !keepsPointsOf(player)) return;
  await enqueue(async () => {
    const points = Math.clamp(count(pointsOf(player)), 0, maxPoints());
    if (points !== pointsOf(player)) await pointsFlag.set(player, points);
    await syncInspiration(player);
  });
}

/** A checked box is worth one point to a player who has none. */
const reconcile = (player: PlayerUser | undefined): Promise<void> =>
  recount(player, (points) => (player && isAwarded(player) ? Math.max(points, 1) : points));

/**
 * A new player in the pool starts with a session's points. A box that changed while the rule was off overrides that.
 */
function initialPoints(player: PlayerUser, points: number): number {
  const isNew = isPool() && pointsFlag.get(player) === undefined;
  const held = isNew ? sessionPoints() : points;
  if (isAwarded(player)) return Math.max(held, 1);
  return !isNew && isSpent(player) ? 0 : held;
}

export async function initializePoints(): Promise<void> {
  for (const player of players()) await recount(player, (points) => initialPoints(player, points));
}

export async function reconcileAll(): Promise<void> {
  for (const player of players()) await reconcile(player);
}

export function watchCheckboxes(on: On): void {
  on(updated("Actor"), (actor, { changes, options }) => {
    const marked = read(changes, INSPIRATION_PATH);
    if (options[FOLLOWS_POINTS]) return;
    if (marked !== undefined) return recount(playerOf(actor), (points) => (marked ? Math.max(points, 1) : points - 1));
    return changesPath(changes, "ownership") ? reconcile(playerOf(actor)) : undefined;
  });
  on(created("Actor"), (actor) => reconcile(playerOf(actor)));
  on(updated("User"), (user, { changes }) => ("character" in changes && !user.isGM ? reconcile(user) : undefined));
  on(undone, async () => {
    for (const player of players().filter(keepsPointsOf)) await syncInspiration(player);
  });
  on.any([worldReady, userConnected], reconcileAll);
}
