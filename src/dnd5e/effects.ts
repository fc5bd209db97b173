import { documentAt, read } from "../foundry/lookup";
import { itemAt, itemsOf, type Activity, type Actor5e, type Creature, type Item5e } from "./documents";
import { currentFormOf } from "./transformation";

export type Effect5e = ActiveEffect.Implementation;

/** This effect data makes dnd5e list an effect as temporary although it has no duration. */
export const SHOWN_AS_TEMPORARY = { "flags.dnd5e.isTemporary": true } as const;

export const isConcentration = (effect: Effect5e): boolean => effect.statuses.has("concentrating");

/** dnd5e 6 stores an applied effect's source in `system.origin`, and leaves `origin` as it was on the template. */
const ORIGINS = ["system.origin.activity", "system.origin.item", "system.origin.effect", "origin"];

function itemOfOrigin(origin: unknown): Item5e | undefined {
  if (origin instanceof Item) return origin as Item5e;
  if (origin instanceof ActiveEffect) return itemOfOrigin(origin.parent) ?? originItemOf(origin);
  return read(origin, "documentName") === "Activity" ? (origin as Activity).item : undefined;
}

const originsOf = (effect: Effect5e): unknown[] => ORIGINS.map((path) => documentAt(read(effect._source, path)));

/** This follows only one link, because two effects may refer to each other. */
const originItemOf = (effect: Effect5e): Item5e | undefined =>
  originsOf(effect).find((origin): origin is Item5e => origin instanceof Item);

/** Returns the item that contains an effect, or that it was applied from, directly or through concentration. */
export const sourceItemOf = (effect: Effect5e): Item5e | undefined =>
  [effect.parent, ...originsOf(effect)].map(itemOfOrigin).find(Boolean);

/** Returns true if a creature is concentrating on a spell, or has that spell's effect. */
export function hasActiveSpell(actor: Creature, identifier: string): boolean {
  const spells = itemsOf(actor).filter((item) => item.identifier === identifier);
  return actor.effects.some(
    (effect) =>
      effect.active &&
      (sourceItemOf(effect)?.identifier === identifier ||
        spells.some(({ id }) => read(effect, "flags.dnd5e.item.id") === id)),
  );
}

/** dnd5e has no status for Rage, so this looks for an active effect that comes from the feature. */
export const isRaging = (actor: Actor5e): boolean =>
  actor.appliedEffects.some((effect) => effect.statuses.has("raging") || sourceItemOf(effect)?.identifier === "rage");

/** A transformed caster keeps concentrating, although their current actor may not have the spell. */
export function concentrationOn({ actor, id }: Item5e): Effect5e | undefined {
  const effects = (read(actor && currentFormOf(actor), "concentration.effects") ?? []) as Iterable<Effect5e>;
  return [...effects].find((effect) => read(effect, "flags.dnd5e.item.id") === id);
}

/** Returns true if a spell needs concentration and its caster is not concentrating on it. */
export const hasLostConcentration = (spell: Item5e): boolean =>
  !!spell.system.properties?.has("concentration") && !concentrationOn(spell);

/** Returns the spell or feature that summoned a creature. */
export function summonerOf(actor: Actor5e | null | undefined): Item5e | undefined {
  return itemAt(read(actor, "flags.dnd5e.summon.origin"));
}
