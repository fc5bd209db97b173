// Who has to eat and drink, and what they carry for it.
import { consumableType } from "../../../dnd5e/consumables";
import { party } from "../../../dnd5e/creatures";
import { isCharacter, itemOf, itemsOf, type Creature, type Item5e } from "../../../dnd5e/documents";
import { restersOf } from "../../../dnd5e/rests";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import * as s from "../../../foundry/schema";

export const PINTS_IN_A_GALLON = 8;
const PINTS_IN_A_SKIN = 4;

const NEEDING_NOTHING = ["construct", "undead"];
const ENDLESS_WATER = ["decanter-of-endless-water", "alchemy-jug"];

export const exemptFlag = new Flag("needsNoFood", s.boolean());

export const isExempt = (actor: Creature): boolean =>
  exemptFlag.get(actor) ?? NEEDING_NOTHING.includes(actor.system.details.type?.value ?? "");

/** The player characters, and whoever is in a group with one. */
export function travellers(): Creature[] {
  const characters = party();
  const groups = game.actors.filter(({ type }) => type === "group").map((group) => restersOf(group));
  const companions = groups.filter((members) => members.some((one) => isCharacter(one) && one.hasPlayerOwner));
  return [...new Set([...characters, ...companions.flat()])];
}

const countOf = (item: Item5e): number => Math.max(0, item.system.quantity ?? 0);

const isRation = (item: Item5e): boolean => consumableType(item) === "food" && /^rations?(-|$)/.test(item.identifier);

export const rationsOf = (actor: Creature): Item5e[] =>
  itemsOf(actor).filter((item) => isRation(item) && countOf(item));

export const countRations = (actor: Creature): number => rationsOf(actor).reduce((sum, item) => sum + countOf(item), 0);

/** The 2014 waterskin, whose uses are its pints. */
const isSkin = (item: Item5e): boolean => item.type === "consumable" && item.identifier === "waterskin";

/** The 2024 waterskin is a container that holds these. */
const isPint = (item: Item5e): boolean => ["water-pint", "water-fresh-pint"].includes(item.identifier);

const spentOf = (item: Item5e): number => item.system.uses?.spent ?? 0;

export function pintsIn(item: Item5e): number {
  if (isSkin(item)) return Math.max(0, countOf(item) * PINTS_IN_A_SKIN - spentOf(item));
  return isPint(item) ? countOf(item) : 0;
}

export function pintsCarried(actor: Creature): number {
  const items = itemsOf(actor);
  if (items.some((item) => ENDLESS_WATER.includes(item.identifier) && countOf(item))) return Infinity;
  return items.reduce((sum, item) => sum + pintsIn(item), 0);
}

/** The update that adds pints to a skin or a stack, or with a negative number takes them. Empty ones stay. */
export const pour = (item: Item5e, pints: number): Changes =>
  isSkin(item)
    ? { _id: item.id, "system.uses.spent": Math.max(0, spentOf(item) - pints) }
    : { _id: item.id, "system.quantity": countOf(item) + pints };

/** The updates that fill a creature's waterskins. */
export function refills(actor: Creature): Changes[] {
  const filled = new Set<Item5e>();
  return itemsOf(actor).flatMap((item) => {
    if (isSkin(item)) return spentOf(item) ? [pour(item, spentOf(item))] : [];
    const skin = isPint(item) ? itemOf(actor, item.system.container) : undefined;
    if (skin?.identifier !== "waterskin" || filled.has(skin)) return [];
    filled.add(skin);
    const held = itemsOf(actor).reduce(
      (sum, other) => sum + (other.system.container === skin.id ? pintsIn(other) : 0),
      0,
    );
    return held < PINTS_IN_A_SKIN ? [pour(item, PINTS_IN_A_SKIN - held)] : [];
  });
}
