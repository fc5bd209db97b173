// The system's own inspiration mark and the points agree, whichever of them changes.
import { undone } from "../../core/consequences/undo";
import { enqueue } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { read } from "../../foundry/lookup";
import { players } from "../../foundry/players";
import { touches } from "../../foundry/updates";
import {
  charactersOf,
  FOLLOWS_POINTS,
  MARK_PATH,
  playerOf,
  pointsFlag,
  pointsOf,
  shownFlag,
  showPoints,
  type PlayerUser,
} from "../../game/creatures/inspiration";
import { created, updated } from "../../game/events/documents";
import { userConnected, worldReady } from "../../game/events/world";
import { isPool, mostPoints, sessionPoints } from "./options";

/** Whether this client is the one that writes the player's points. */
const keepsPointsOf = (player: PlayerUser): boolean =>
  game.users.activeGM ? game.user.isActiveGM : player === game.user;

/** The marks that someone else has set or cleared. One that merely lags behind the points says nothing. */
const changedMarks = (player: PlayerUser): boolean[] =>
  charactersOf(player).flatMap((actor) => {
    const marked = !!actor.system.attributes.inspiration;
    return marked === !!shownFlag.get(actor) ? [] : marked;
  });

const isAwarded = (player: PlayerUser): boolean => changedMarks(player).includes(true);

const isSpent = (player: PlayerUser): boolean =>
  changedMarks(player).length > 0 && !charactersOf(player).some((actor) => actor.system.attributes.inspiration);

async function recount(player: PlayerUser | undefined, count: (points: number) => number): Promise<void> {
  if (!player || !keepsPointsOf(player)) return;
  await enqueue(async () => {
    const points = Math.clamp(count(pointsOf(player)), 0, mostPoints());
    if (points !== pointsOf(player)) await pointsFlag.set(player, points);
    await showPoints(player);
  });
}

/** A mark is worth one point to a player who has none. */
const agree = (player: PlayerUser | undefined): Promise<void> =>
  recount(player, (points) => (player && isAwarded(player) ? Math.max(points, 1) : points));

/** A player new to the pool starts as in a session. While the rule was off, the mark was the truth. */
function adopted(player: PlayerUser, points: number): number {
  const isNew = isPool() && pointsFlag.get(player) === undefined;
  const held = isNew ? sessionPoints() : points;
  if (isAwarded(player)) return Math.max(held, 1);
  return !isNew && isSpent(player) ? 0 : held;
}

export async function adoptMarks(): Promise<void> {
  for (const player of players()) await recount(player, (points) => adopted(player, points));
}

export async function agreeAll(): Promise<void> {
  for (const player of players()) await agree(player);
}

export function followMarks(on: On): void {
  on(updated("Actor"), (actor, { changes, options }) => {
    const marked = read(changes, MARK_PATH);
    if (options[FOLLOWS_POINTS]) return;
    if (marked !== undefined) return recount(playerOf(actor), (points) => (marked ? Math.max(points, 1) : points - 1));
    return touches(changes, "ownership") ? agree(playerOf(actor)) : undefined;
  });
  on(created("Actor"), (actor) => agree(playerOf(actor)));
  on(updated("User"), (user, { changes }) => ("character" in changes && !user.isGM ? agree(user) : undefined));
  on(undone, async () => {
    for (const player of players().filter(keepsPointsOf)) await showPoints(player);
  });
  on.any([worldReady, userConnected], agreeAll);
}
