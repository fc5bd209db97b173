// What spells and features leave behind: effects, concentration and summoned creatures.
import { documentAt, read } from "../foundry/lookup";
import { itemAt, itemsOf, type Actor5e, type Creature, type Item5e } from "./documents";

export type Effect5e = ActiveEffect.Implementation;

export const isConcentration = (effect: Effect5e): boolean => effect.statuses.has("concentrating");

/** The item that an effect comes from, directly or by way of its caster's concentration. */
export function itemBehind(effect: Effect5e): Item5e | undefined {
  let origin = documentAt(effect._source.origin);
  if (origin instanceof ActiveEffect)
    origin = origin.parent instanceof Item ? origin.parent : documentAt(origin._source.origin);
  return origin instanceof Item ? (origin as Item5e) : undefined;
}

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
export function isRaging(actor: Actor5e): boolean {
  return actor.appliedEffects.some((effect) => {
    const origin = documentAt(effect.origin);
    const sources = [effect.parent, origin, (origin as { parent?: unknown } | null)?.parent];
    return (
      effect.statuses.has("raging") ||
      sources.some((source) => source instanceof Item && (source as Item5e).identifier === "rage")
    );
  });
}

function concentrationOn({ actor, id }: Item5e): object | undefined {
  const effects = (read(actor, "concentration.effects") ?? []) as Iterable<object>;
  return [...effects].find((effect) => read(effect, "flags.dnd5e.item.id") === id);
}

/** Whether a spell that needs concentration is going without it. */
export const hasLapsed = (spell: Item5e): boolean =>
  !!spell.system.properties?.has("concentration") && !concentrationOn(spell);

export async function endConcentrationOn(spell: Item5e): Promise<void> {
  const effect = concentrationOn(spell);
  if (effect) await spell.actor?.endConcentration(effect);
}

/** The spell or feature that summoned a creature. */
export function summonerOf(actor: Actor5e | null | undefined): Item5e | undefined {
  return itemAt(read(actor, "flags.dnd5e.summon.origin"));
}
