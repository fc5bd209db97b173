// The creatures of the world, of the party, and those that this user points at.
import { isCharacter, isCreature, type Creature } from "./documents";

/** Every creature of the world, with the actors of unlinked tokens on any scene. */
export function allCreatures(): Creature[] {
  const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  const actors: unknown[] = [...game.actors, ...unlinked.map((token) => token.actor)];
  return actors.filter(isCreature);
}

/** The player characters: those that a player owns. */
export const party = (): Creature[] =>
  game.actors.contents.flatMap((actor) => (isCharacter(actor) && actor.hasPlayerOwner ? [actor] : []));

const creaturesOf = (tokens: Iterable<{ actor: unknown }>): Creature[] =>
  [...tokens].map(({ actor }) => actor).filter(isCreature);

export const selectedCreatures = (): Creature[] => creaturesOf(canvas.tokens?.controlled ?? []);
export const targetedCreatures = (): Creature[] => creaturesOf(game.user.targets);
