import { storedFlags, type Flag } from "../foundry/flags";
import { read } from "../foundry/lookup";
import { isCharacter, isCreature, isTarget, type Actor5e, type Creature, type Target } from "./documents";
import { uniqueCreatures } from "./transformation";

/** An actor's source data, or an unlinked token's delta. */
export interface ActorSource {
  flags?: unknown;
  system?: object;
  items?: { type?: string; flags?: unknown }[];
  effects?: { _id?: string; statuses?: string[]; flags?: unknown }[];
}

/**
 * Finds the creatures and vehicles whose source data passes a test, including unlinked tokens on any scene. Creating a
 * token's actor is slow, so the test is run on the token's delta, with its base actor as the second argument. With
 * `inherited`, a token also matches if its base actor does.
 */
export function targetsWhere(
  test: (source: ActorSource, base?: Actor5e) => unknown,
  { inherited = false } = {},
): Target[] {
  const actors = game.actors.filter((actor) => !!test(actor._source as ActorSource));
  const bases = new Set(inherited ? actors.map(({ id }) => id) : []);
  const found: (Actor5e | null)[] = [...actors];
  for (const scene of game.scenes) {
    for (const token of scene.tokens) {
      if (token.actorLink) continue;
      const delta = (read(token._source, "delta") ?? {}) as ActorSource;
      if (bases.has(token.actorId ?? "") || test(delta, token.baseActor ?? undefined)) found.push(token.actor);
    }
  }
  return found.filter(isTarget);
}

export const creaturesWhere = (...search: Parameters<typeof targetsWhere>): Creature[] =>
  targetsWhere(...search).filter(isCreature);

/** Returns the creatures that have a flag, including each actor of a transformed creature. */
export const creaturesWith = ({ key }: Flag<unknown>): Creature[] =>
  creaturesWhere((source) => storedFlags(source)?.[key] !== undefined);

export const characters = (): Creature[] => uniqueCreatures((game.actors.contents as Actor5e[]).filter(isCharacter));

export const party = (): Creature[] => characters().filter((actor) => actor.hasPlayerOwner);

const creaturesOf = (tokens: Iterable<{ actor: unknown }>): Creature[] =>
  [...tokens].map(({ actor }) => actor).filter(isCreature);

export const selectedCreatures = (): Creature[] => creaturesOf(canvas.tokens?.controlled ?? []);
export const targetedCreatures = (): Creature[] => creaturesOf(game.user.targets);
