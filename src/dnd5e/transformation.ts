// dnd5e's Transform creates a second actor for a linked creature, and that actor stays in the world when a player
// reverts. An unlinked token is changed in place. Each of a creature's actors is called a form here.
import { DocumentIndex } from "../foundry/document-index";
import { read } from "../foundry/lookup";
import { creatureAt, type Actor5e, type Creature } from "./documents";

interface TransformFlags {
  originalActor?: string;
  isPolymorphed?: boolean;
  previousActorIds?: string[];
  transformOptions?: { keep?: string[]; effects?: string[] };
}

const flagsOf = (actor: Actor5e): TransformFlags => (actor.flags as { dnd5e?: TransformFlags }).dnd5e ?? {};

const formsByOriginal = new DocumentIndex("Actor", (actor) => flagsOf(actor).originalActor);

export const isTransformed = (actor: Actor5e): boolean => !!flagsOf(actor).isPolymorphed;

/** Returns true if a form shares the original creature's hit points. */
export const keepsHitPoints = (form: Actor5e): boolean => [flagsOf(form).transformOptions?.keep].flat().includes("hp");

/** Returns a creature's original actor, which identifies the creature in any form. */
export function originalOf<Self extends Actor5e>(actor: Self): Self {
  const id = actor.isToken ? undefined : flagsOf(actor).originalActor;
  return (game.actors.get(id ?? "") as Self | undefined) ?? actor;
}

export const isSameCreature = (a: Actor5e | null | undefined, b: Actor5e | null | undefined): boolean =>
  !!a && !!b && originalOf(a).uuid === originalOf(b).uuid;

/** Returns the original actor, followed by each form that the creature has not reverted from, in order. */
export function formsOf<Self extends Actor5e>(actor: Self): Self[] {
  if (actor.isToken || actor.pack) return [actor];
  const original = originalOf(actor);
  const depth = (form: Actor5e): number => flagsOf(form).previousActorIds?.length ?? 0;
  const taken = formsByOriginal.get(original.id).filter((form) => isTransformed(form) && form !== original);
  return [original, ...(taken as Self[]).sort((a, b) => depth(a) - depth(b))];
}

export const currentFormOf = <Self extends Actor5e>(actor: Self): Self => formsOf(actor).at(-1) ?? actor;

/** Returns each creature once, in its current form. */
export const uniqueCreatures = <Self extends Actor5e>(actors: Self[]): Self[] =>
  [...new Set(actors.map(originalOf))].map(currentFormOf);

/** Returns the data that an unlinked token reverts to. dnd5e reads it straight after its hook. */
export const dataToRevertTo = (form: Actor5e): object | undefined =>
  (read(form.token, "flags.dnd5e.previousActorData") ?? undefined) as object | undefined;

/** Returns true if a transformed actor was given the effects that were directly on the original actor. */
export function keepsOriginalEffects(actor: Actor5e): boolean {
  const kept = [flagsOf(actor).transformOptions?.effects].flat();
  return kept.includes("origin") || kept.includes("all");
}

/** Returns the new actor data if an update transforms an unlinked token. dnd5e calls no hook for that. */
export const formDataIn = (changes: object): object | undefined =>
  read(changes, "delta.flags.dnd5e.isPolymorphed") && read(changes, "delta.effects")
    ? Object(read(changes, "delta"))
    : undefined;

export function currentFormAt(uuid: string | null | undefined): Creature | undefined {
  const actor = creatureAt(uuid);
  return actor && currentFormOf(actor);
}
