// Reads and changes what using a spell or a feature consumes.
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { activitiesOf, type Activity, type Creature, type Item5e, type Message5e } from "./documents";
import type { Effect5e } from "./effects";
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

/** Stops a use from consuming any items from the inventory. */
export function spareMaterials(activity: Activity, usage: Usage): void {
  if (usage.consume === true) usage.consume = { action: true, resources: true, spellSlot: true } as Usage["consume"];
  if (typeof usage.consume !== "object" || !usage.consume.resources) return;
  const targets = (read(activity, "consumption.targets") ?? []) as { type: string }[];
  const chosen = usage.consume.resources === true ? [...targets.keys()] : usage.consume.resources;
  usage.consume.resources = chosen.filter((index) => targets[index]?.type !== "material");
}

/** This only changes the prepared data of the spell's clone, which the use and its card work with. */
export function setMaterials({ item }: Activity, materials: Materials): void {
  Object.assign(read(item, "system.materials") ?? {}, materials);
}

/** Returns the level at which a spell is being cast, or the level of a scroll's spell. */
export function spellLevelOf(item: Item5e): number | undefined {
  if (item.type !== "spell") return item.system.type?.value === "scroll" ? spellWrittenOn(item)?.level : undefined;
  const { level = 0 } = item.system;
  return level && level + Number(read(item, "flags.dnd5e.scaling") ?? read(item, "scalingIncrease") ?? 0);
}

export const isFrom2024 = (item: Item5e): boolean => read(item, "system.source.rules") === "2024";

/** Returns the spell's own ability if it has one, and otherwise the caster's spellcasting ability. */
export function castingAbility(caster: Creature | undefined, spell?: Item5e): string | undefined {
  const [own] = (read(spell, "system.availableAbilities") as Set<string> | undefined) ?? [];
  return own || caster?.system.attributes.spellcasting || undefined;
}

/** Returns true if a healing or damage roll comes from a spell, a potion or another magical source. */
export function isMagicalRoll(message: Message5e | undefined): boolean {
  const item = itemOfCard(message);
  if (item?.type === "spell" || item?.system.type?.value === "potion" || item?.system.properties?.has("mgc"))
    return true;
  return !!message && damageOn(message).some(({ options }) => options.properties?.includes("mgc"));
}

/** Refunds a use as the card's own button would. The card's author wrote its data, so they must own the actor. */
export async function refundUse(card: Message5e | undefined): Promise<void> {
  const activity = card?.getAssociatedActivity() as { refund?(spent: unknown): Promise<unknown> } | undefined;
  const spent = read(card, "system.deltas");
  if (!card || !spent || !activity?.refund) return;
  if (!card.author || !card.getAssociatedActor()?.testUserPermission(card.author, "OWNER")) return;
  await activity.refund(spent);
  await card.update({ "system.deltas": null } as never);
}

const SECONDS: Record<string, number> = {
  turn: 6,
  round: 6,
  minute: 60,
  hour: 3600,
  day: 86_400,
  month: 2_592_000,
  year: 31_536_000,
};

/** Returns how long a spell or an item's first activity lasts, or undefined if it has no such duration. */
export function durationInSeconds(item: Item5e): number | undefined {
  const { value, units } = Object(read(item, "system.duration") ?? read(activitiesOf(item)[0], "duration"));
  return Number(value) * (SECONDS[units] ?? 0) || undefined;
}

/** With this data, dnd5e deletes an effect when the concentration ends. */
export const dependingOn = ({ uuid }: Effect5e): Changes => ({ "flags.dnd5e.dependentOn": uuid });

/** Removes a usage card's buttons and its list of effects to apply. */
export function removeUsageControls(card: HTMLElement): void {
  for (const controls of card.querySelectorAll(".card-buttons, .card-actions, effect-application")) controls.remove();
}
