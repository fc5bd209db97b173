import { party } from "../../../dnd5e/creatures";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { options } from "./options";

const HOUR_SECONDS = 60 * 60;

const trySchema = s.object({
  target: s.string(),
  action: s.oneOf("analyze", "scrutinize"),
  time: s.number(),
  /** The round and turn, if the attempt was made in combat. */
  turn: s.optional(s.nullable(s.string())),
});

export type Try = s.Infer<typeof trySchema>;
export type Action = Try["action"];

export const triesFlag = new Flag("examined", s.list(trySchema));

/** An attempt expires in both directions, because the world time may be set back by a round or by years. */
export const recentTries = (actor: Actor5e): Try[] =>
  (triesFlag.get(actor) ?? []).filter(
    ({ time }) => Math.abs(game.time.worldTime - time) < options().hours * HOUR_SECONDS,
  );

export const isAgainst = (attempt: Try, target: Creature): boolean => attempt.target === originalOf(target).uuid;

const sharersWith = (actor: Creature): Creature[] =>
  options().shared && actor.hasPlayerOwner ? [...new Set([actor, ...party()])] : [actor];

export const hasTried = (actor: Creature, target: Creature, action: Action): boolean =>
  sharersWith(actor)
    .flatMap(recentTries)
    .some((attempt) => isAgainst(attempt, target) && attempt.action === action);

export async function forgetOldTries(actor: Creature): Promise<void> {
  const recent = recentTries(actor);
  await triesFlag.set(actor, recent.length ? recent : undefined);
}

export async function allowAgain(actor: Creature, target: Creature): Promise<void> {
  for (const sharer of sharersWith(actor)) {
    const others = triesFlag.get(sharer)?.filter((attempt) => !isAgainst(attempt, target));
    await triesFlag.set(sharer, others);
  }
}
