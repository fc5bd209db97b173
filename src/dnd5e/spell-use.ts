// Casting a spell: what it consumes, concentration, and creatures that it summons.
import type { Activity, Actor5e, Item5e } from "./documents";

export interface Usage {
  consume?: boolean | { resources?: boolean | number[]; spellSlot?: boolean };
}

export interface Materials {
  value: string;
  cost: number;
  consumed: boolean;
}

const read = (holder: object | null | undefined, path: string): unknown =>
  foundry.utils.getProperty(holder ?? {}, path);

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

export const isModern = (item: Item5e): boolean => read(item, "system.source.rules") === "2024";

function concentrationOn({ actor, id }: Item5e): object | undefined {
  const effects = (read(actor, "concentration.effects") ?? []) as Iterable<object>;
  return [...effects].find((effect) => read(effect, "flags.dnd5e.item.id") === id);
}

/** Whether a spell that needs concentration is going without it. */
export const hasLapsed = (spell: Item5e): boolean =>
  !!spell.system.properties?.has("concentration") && !concentrationOn(spell);

export async function endConcentrationOn(spell: Item5e): Promise<void> {
  const effect = concentrationOn(spell);
  if (effect) await (spell.actor as unknown as { endConcentration(effect: object): unknown }).endConcentration(effect);
}

/** The spell or feature that summoned a creature. */
export function summonerOf(actor: Actor5e | null | undefined): Item5e | undefined {
  const origin = read(actor, "flags.dnd5e.summon.origin");
  const item: unknown = typeof origin === "string" ? fromUuidSync(origin, { strict: false }) : null;
  return item instanceof Item ? (item as Item5e) : undefined;
}
