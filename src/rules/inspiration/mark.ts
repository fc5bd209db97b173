// The system's own inspiration mark and the points agree, whichever of them changes.
import type { Actor5e } from "../../dnd5e/documents";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { players } from "../../foundry/players";
import { touches } from "../../foundry/updates";
import type { On } from "../../rulebook/rule";
import {
  charactersOf,
  FOLLOWS_POINTS,
  keepsPointsOf,
  MARK_PATH,
  playerOf,
  pointsOf,
  setPoints,
  shownFlag,
  type Player,
} from "../../play/creatures/inspiration";
import { inTurn } from "../../play/requests/request";
import { mostPoints } from "./points";

/** The marks that someone else has set or cleared. One that merely lags behind the points says nothing. */
const changedMarks = (player: Player): boolean[] =>
  charactersOf(player).flatMap((actor) => {
    const marked = !!actor.system.attributes.inspiration;
    return marked === !!shownFlag.get(actor) ? [] : marked;
  });

const isAwarded = (player: Player): boolean => changedMarks(player).includes(true);

const isSpent = (player: Player): boolean =>
  changedMarks(player).length > 0 && !charactersOf(player).some((actor) => actor.system.attributes.inspiration);

async function recount(player: Player | undefined, count: (points: number) => number): Promise<void> {
  if (player && keepsPointsOf(player))
    await inTurn(() => setPoints(player, Math.clamp(count(pointsOf(player)), 0, mostPoints())));
}

/** A mark is worth one point to a player who has none. */
const agree = (player: Player | undefined): Promise<void> =>
  recount(player, (points) => (player && isAwarded(player) ? Math.max(points, 1) : points));

/** While the rule was off the mark was the truth, so points whose mark has gone were spent. */
export async function adoptMarks(): Promise<void> {
  for (const player of players())
    await recount(player, (points) => (isAwarded(player) ? Math.max(points, 1) : isSpent(player) ? 0 : points));
}

export async function agreeAll(): Promise<void> {
  for (const player of players()) await agree(player);
}

export function followMarks(on: On): void {
  on.hook("updateActor", (actor: Actor5e, changes: Changes, options: Changes) => {
    const marked: unknown = read(changes, MARK_PATH);
    if (options[FOLLOWS_POINTS]) return;
    if (marked !== undefined) return recount(playerOf(actor), (points) => (marked ? Math.max(points, 1) : points - 1));
    return touches(changes, "ownership") ? agree(playerOf(actor)) : undefined;
  });
  on.hook("createActor", (actor: Actor5e) => agree(playerOf(actor)));
  on.hook("updateUser", (user: Player, changes: Changes) =>
    "character" in changes && !user.isGM ? agree(user) : undefined,
  );
  on.hook(["ready", "userConnected"], agreeAll);
}
