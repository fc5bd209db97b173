// Using a spell or a feature: its edition and ability, and what it consumes.
import { read } from "../foundry/lookup";
import type { Activity, Creature, Item5e, Message5e } from "./documents";
import { itemOfCard } from "./messages";
import { damageOn } from "./roll-cards";
import { spellWrittenOn } from "./spell-lists";

export interface Usage {
  consume?: boolean | { resources?: boolean | number[]; spellSlot?: boolean };
}

export interface Materials {
  value: string;
  cost: number;
  consumed: boolean;
}

export const spendsSlot = ({ consume }: Usage): boolean =>
  typeof consume === "object" ? !!consume.spellSlot : !!consume;

/** Leaves out of a use whatever the activity would take from the inventory. */
export function spareMaterials(activity: Activity, usage: Usage): void {
  if (usage.consume === true) usage.consume = { action: true, resources: true, spellSlot: true } as Usage["consume"];
  if (typeof usage.consume !== "object" || !usage.consume.resources) return;
  const targets = (read(activity, "consumption.targets") ?? []) as { type: string }[];
  const chosen = usage.consume.resources === true ? [...targets.keys()] : usage.consume.resources;
  usage.consume.resources = chosen.filter((index) => targets[index]?.type !== "material");
}

/** Changes prepared data only, on the copy of the spell that a use works with and draws its card from. */
export function restateMaterials({ item }: Activity, materials: Materials): void {
  Object.assign(read(item, "system.materials") ?? {}, materials);
}

/** The level at which a spell is being cast, or that of the spell on a scroll. Undefined for any other item. */
export function spellLevelOf(item: Item5e): number | undefined {
  if (item.type !== "spell") return item.system.type?.value === "scroll" ? spellWrittenOn(item)?.level : undefined;
  const { level = 0 } = item.system;
  return level && level + Number(read(item, "flags.dnd5e.scaling") ?? read(item, "scalingIncrease") ?? 0);
}

export const isFrom2024 = (item: Item5e): boolean => read(item, "system.source.rules") === "2024";

/** The ability that a creature casts this spell with, or casts with at all. */
export function castingAbility(caster: Creature | undefined, spell?: Item5e): string | undefined {
  const [own] = (read(spell, "system.availableAbilities") as Set<string> | undefined) ?? [];
  return own || caster?.system.attributes.spellcasting || undefined;
}

/** Whether a healing or damage roll comes from a spell, a potion or something else magical. */
export function isMagicalRoll(message: Message5e | undefined): boolean {
  const item = itemOfCard(message);
  if (item?.type === "spell" || item?.system.type?.value === "potion" || item?.system.properties?.has("mgc"))
    return true;
  return !!message && damageOn(message).some(({ options }) => options.properties?.includes("mgc"));
}

/** Gives back what a use has spent, as the card's own button would. Its author wrote it, so only for their own. */
export async function refundUse(card: Message5e | undefined): Promise<void> {
  const activity = card?.getAssociatedActivity() as { refund?(spent: unknown): Promise<unknown> } | undefined;
  const spent = read(card, "system.deltas");
  if (!card || !spent || !activity?.refund) return;
  if (!card.author || !card.getAssociatedActor()?.testUserPermission(card.author, "OWNER")) return;
  await activity.refund(spent);
  await card.update({ "system.deltas": null } as never);
}
