// What spells and features leave behind: effects, concentration and summoned creatures.
import { documentAt, read } from "../foundry/lookup";
import { itemAt, itemsOf, type Activity, type Actor5e, type Creature, type Item5e } from "./documents";
import { currentFormOf } from "./transformation";

export type Effect5e = ActiveEffect.Implementation;

/** Effect data that makes the system list an effect as temporary, although it has no duration. */
export const SHOWN_AS_TEMPORARY = { "flags.dnd5e.isTemporary": true } as const;

export const isConcentration = (effect: Effect5e): boolean => effect.statuses.has("concentrating");

/** dnd5e 6 says in `system.origin` where an applied effect came from, and leaves `origin` as its template had it. */
const ORIGINS = ["system.origin.activity", "system.origin.item", "system.origin.effect", "origin"];

function itemOfOrigin(origin: unknown): Item5e | undefined {
  if (origin instanceof Item) return origin as Item5e;
  if (origin instanceof ActiveEffect) return itemOfOrigin(origin.parent) ?? namedItem(origin);
  return read(origin, "documentName") === "Activity" ? (origin as Activity).item : undefined;
}

const originsOf = (effect: Effect5e): unknown[] => ORIGINS.map((path) => documentAt(read(effect._source, path)));

/** One step only, as two effects may name each other. */
const namedItem = (effect: Effect5e): Item5e | undefined =>
  originsOf(effect).find((origin): origin is Item5e => origin instanceof Item);

/** The item that holds an effect, or that it was applied from: directly or by way of its caster's concentration. */
export const itemBehind = (effect: Effect5e): Item5e | undefined =>
  [effect.parent, ...originsOf(effect)].map(itemOfOrigin).find(Boolean);

/** Whether a spell is running on a creature: it concentrates on it, or bears its effect. */
export function isUnder(actor: Creature, identifier: string): boolean {
  const spells = itemsOf(actor).filter((item) => item.identifier === identifier);
  return actor.effects.some(
    (effect) =>
      effect.active &&
      (itemBehind(effect)?.identifier === identifier ||
        spells.some(({ id }) => read(effect, "flags.dnd5e.item.id") === id)),
  );
}

/** The system has no status for it: a rage is an active effect that comes from the feature. */
export const isRaging = (actor: Actor5e): boolean =>
  actor.appliedEffects.some((effect) => effect.statuses.has("raging") || itemBehind(effect)?.identifier === "rage");

/** A caster keeps it in another shape, which may not have the spell. */
export function concentrationOn({ actor, id }: Item5e): Effect5e | undefined {
  const effects = (read(actor && currentFormOf(actor), "concentration.effects") ?? []) as Iterable<Effect5e>;
  return [...effects].find((effect) => read(effect, "flags.dnd5e.item.id") === id);
}

/** Whether a spell that needs concentration is going without it. */
export const hasLapsed = (spell: Item5e): boolean =>
  !!spell.system.properties?.has("concentration") && !concentrationOn(spell);

/** The spell or feature that summoned a creature. */
export function summonerOf(actor: Actor5e | null | undefined): Item5e | undefined {
  return itemAt(read(actor, "flags.dnd5e.summon.origin"));
}
