// Who has tried what on which creature, and when they may try again.
import { party } from "../../../dnd5e/creatures";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { options } from "./options";

const HOUR_SECONDS = 60 * 60;

const trySchema = s.object({
  /** The UUID of the creature. */
  target: s.string(),
  action: s.oneOf("analyze", "scrutinize"),
  time: s.number(),
  /** The round and turn, in a fight. */
  turn: s.optional(s.nullable(s.string())),
});

export type Try = s.Infer<typeof trySchema>;
export type Action = Try["action"];

/** On a character: the tries that may still hold. */
export const triesFlag = new Flag("examined", s.list(trySchema));

/** A try holds as long either way, as the clock may be set back by a round or by years. */
export const recentTries = (actor: Actor5e): Try[] =>
  (triesFlag.get(actor) ?? []).filter(
    ({ time }) => Math.abs(game.time.worldTime - time) < options().hours * HOUR_SECONDS,
  );

export const isAgainst = (one: Try, target: Creature): boolean => one.target === originalOf(target).uuid;

/** Those whose tries count as this creature's. */
const sharersWith = (actor: Creature): Creature[] =>
  options().shared && actor.hasPlayerOwner ? [...new Set([actor, ...party()])] : [actor];

export const hasTried = (actor: Creature, target: Creature, action: Action): boolean =>
  sharersWith(actor)
    .flatMap(recentTries)
    .some((one) => isAgainst(one, target) && one.action === action);

export async function forgetOldTries(actor: Creature): Promise<void> {
  const recent = recentTries(actor);
  await triesFlag.set(actor, recent.length ? recent : undefined);
}

export async function allowAgain(actor: Creature, target: Creature): Promise<void> {
  for (const sharer of sharersWith(actor)) {
    const others = triesFlag.get(sharer)?.filter((one) => !isAgainst(one, target));
    await triesFlag.set(sharer, others);
  }
}
