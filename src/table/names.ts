// What the table may be told of a creature.
import type { Creature } from "../dnd5e/documents";
import { gmIds } from "../foundry/messages";

/** The name that the table knows a creature by. */
export const nameOf = (actor: Creature): string => actor.token?.name ?? actor.name;

/** Who may hear of a creature: everyone, unless the GM has hidden its token. */
export function audienceOf(actor: Creature): string[] {
  const tokens = actor.token ? [actor.token] : actor.getActiveTokens(true, true);
  return !actor.hasPlayerOwner && tokens.some((token) => token.hidden) ? gmIds() : [];
}
