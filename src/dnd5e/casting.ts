// Facts about a spell or feature that has been used.
import type { Creature, Item5e, Message5e } from "./documents";
import type { DamageRoll } from "./rolls";

const read = (source: object | undefined, path: string): unknown => foundry.utils.getProperty(source ?? {}, path);

export const isFrom2024 = (item: Item5e): boolean => read(item, "system.source.rules") === "2024";

/** The ability that a creature casts this spell with, or casts with at all. */
export function castingAbility(caster: Creature | undefined, spell?: Item5e): string | undefined {
  const [own] = (read(spell, "system.availableAbilities") as Set<string> | undefined) ?? [];
  return own || caster?.system.attributes.spellcasting || undefined;
}

/** Whether a healing or damage roll comes from a spell, a potion or something else magical. */
export function isMagicalRoll(message: Message5e | undefined): boolean {
  const item = message?.getAssociatedItem();
  if (item?.type === "spell" || item?.system.type?.value === "potion" || item?.system.properties?.has("mgc"))
    return true;
  return !!message?.rolls.some((roll) => (roll as DamageRoll).options.properties?.includes("mgc"));
}

/** Gives back what a use has spent, as the card's own button would. */
export async function refundUse(card: Message5e | undefined): Promise<void> {
  const activity = card?.getAssociatedActivity() as { refund?(spent: unknown): Promise<unknown> } | undefined;
  const spent = read(card, "system.deltas");
  if (!card || !spent || !activity?.refund) return;
  await activity.refund(spent);
  await card.update({ "system.deltas": null } as never);
}
