// One creature in several shapes. The system's Transform makes a second actor for a linked creature, and a player's
// revert leaves that actor in the world. An unlinked token changes in place.
import { read } from "../foundry/lookup";
import type { Actor5e } from "./documents";

interface ShapeFlags {
  originalActor?: string;
  isPolymorphed?: boolean;
  previousActorIds?: string[];
  transformOptions?: { keep?: string[]; effects?: string[] };
}

const flagsOf = (actor: Actor5e): ShapeFlags => (actor.flags as { dnd5e?: ShapeFlags }).dnd5e ?? {};

/** Whether this is a shape that the creature has taken and not left. */
export const isTransformed = (actor: Actor5e): boolean => !!flagsOf(actor).isPolymorphed;

/** Whether a shape has the creature's own hit points, and not a store of its own. */
export const keepsHitPoints = (shape: Actor5e): boolean =>
  [flagsOf(shape).transformOptions?.keep].flat().includes("hp");

/** The creature in its own shape: the one actor that stands for it, whatever shape it is in. */
export function originalOf<Self extends Actor5e>(actor: Self): Self {
  const id = actor.isToken ? undefined : flagsOf(actor).originalActor;
  return (game.actors.get(id ?? "") as Self | undefined) ?? actor;
}

export const isSameCreature = (a: Actor5e | null | undefined, b: Actor5e | null | undefined): boolean =>
  !!a && !!b && originalOf(a).uuid === originalOf(b).uuid;

/** The creature's own actor, then each shape that it has taken and not left, the latest last. */
export function formsOf<Self extends Actor5e>(actor: Self): Self[] {
  if (actor.isToken || actor.pack) return [actor];
  const original = originalOf(actor);
  const depth = (shape: Actor5e): number => flagsOf(shape).previousActorIds?.length ?? 0;
  const taken = game.actors.filter((other) => isTransformed(other) && flagsOf(other).originalActor === original.id);
  return [original, ...(taken as Self[]).filter((shape) => shape !== original).sort((a, b) => depth(a) - depth(b))];
}

/** The actor that the creature is played with now. */
export const currentFormOf = <Self extends Actor5e>(actor: Self): Self => formsOf(actor).at(-1) ?? actor;

/** Each creature once, in the shape that it has now. */
export function eachOnce<Self extends Actor5e>(actors: Self[]): Self[] {
  const changed = new Set(game.actors.contents.flatMap((actor) => flagsOf(actor).originalActor ?? []));
  const originals = [...new Set(actors.map(originalOf))];
  return originals.map((actor) => (changed.has(actor.id ?? "") ? currentFormOf(actor) : actor));
}

/** What an unlinked token's actor will be made from when it reverts. The system reads it straight after its hook. */
export const dataToRevertTo = (shape: Actor5e): object | undefined =>
  (read(shape.token, "flags.dnd5e.previousActorData") ?? undefined) as object | undefined;

/** Whether a transformed actor was given the effects that stood on the original actor itself. */
export function keepsOriginalEffects(actor: Actor5e): boolean {
  const kept = [flagsOf(actor).transformOptions?.effects].flat();
  return kept.includes("origin") || kept.includes("all");
}

/** The new actor data in the update with which the system transforms an unlinked token. It calls no hook for that. */
export const formDataIn = (changes: object): object | undefined =>
  read(changes, "delta.flags.dnd5e.isPolymorphed") && read(changes, "delta.effects")
    ? Object(read(changes, "delta"))
    : undefined;
