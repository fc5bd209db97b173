import { party } from "../../../dnd5e/creatures";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { options } from "./options";

const HOUR_SECONDS = 60 * 60;

const pastAttemptSchema = s.object({
  target: s.string(),
  /** Analyze names a creature, and Scrutinize reveals its statistics. */
  action: s.oneOf("analyze", "scrutinize"),
  time: s.number(),
  /** The round and turn, if the attempt was made in combat. */
  turn: s.optional(s.nullable(s.string())),
});

export type PastAttempt = s.Infer<typeof pastAttemptSchema>;
export type Action = PastAttempt["action"];

export const pastAttemptsFlag = new Flag("examined", s.list(pastAttemptSchema));

/** An attempt also expires if the world time is set back by more than the waiting time. */
export const recentAttempts = (actor: Actor5e): PastAttempt[] =>
  (pastAttemptsFlag.get(actor) ?? []).filter(
    ({ time }) => Math.abs(game.time.worldTime - time) < options().hours * HOUR_SECONDS,
  );

export const isAgainst = (attempt: PastAttempt, target: Creature): boolean =>
  attempt.target === originalOf(target).uuid;

const actorsSharingAttempts = (actor: Creature): Creature[] =>
  options().shared && actor.hasPlayerOwner ? [...new Set([actor, ...party()])] : [actor];

export const hasAttempted = (actor: Creature, target: Creature, action: Action): boolean =>
  actorsSharingAttempts(actor)
    .flatMap(recentAttempts)
    .some((attempt) => isAgainst(attempt, target) && attempt.action === action);

export async function forgetOldAttempts(actor: Creature): Promise<void> {
  const recent = recentAttempts(actor);
  await pastAttemptsFlag.set(actor, recent.length ? recent : undefined);
}

export async function allowNewAttempt(actor: Creature, target: Creature): Promise<void> {
  for (const sharer of actorsSharingAttempts(actor)) {
    const others = pastAttemptsFlag.get(sharer)?.filter((attempt) => !isAgainst(attempt, target));
    await pastAttemptsFlag.set(sharer, others);
  }
}
