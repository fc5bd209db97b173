// The creatures of the world, of the party, and those that this user points at.
import { storedFlags, type Flag } from "../foundry/flags";
import { read } from "../foundry/lookup";
import { isCharacter, isCreature, isTarget, type Actor5e, type Creature, type Target } from "./documents";
import { eachOnce } from "./transformation";

/** An actor's stored data, or the part of it that an unlinked token has changed. */
export interface ActorSource {
  flags?: unknown;
  system?: object;
  items?: { type?: string; flags?: unknown }[];
  effects?: { _id?: string; statuses?: string[]; flags?: unknown }[];
}

/**
 * The creatures and vehicles whose stored data passes a test, with unlinked tokens on any scene. A token's actor is costly to make,
 * so only those are made whose own changes pass, or with `inherited` their base actor's data. The test of a token's
 * changes is given its base actor too.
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

/** The creatures on which a flag has been set, in each of their shapes. */
export const creaturesWith = ({ key }: Flag<unknown>): Creature[] =>
  creaturesWhere((source) => storedFlags(source)?.[key] !== undefined);

/** The characters of the world, each once, in the shape that it has now. */
export const characters = (): Creature[] => eachOnce((game.actors.contents as Actor5e[]).filter(isCharacter));

/** The player characters: those that a player owns. */
export const party = (): Creature[] => characters().filter((actor) => actor.hasPlayerOwner);

const creaturesOf = (tokens: Iterable<{ actor: unknown }>): Creature[] =>
  [...tokens].map(({ actor }) => actor).filter(isCreature);

export const selectedCreatures = (): Creature[] => creaturesOf(canvas.tokens?.controlled ?? []);
export const targetedCreatures = (): Creature[] => creaturesOf(game.user.targets);
