// Who has to eat and drink, and what they carry for it.
import type { Consequence } from "../../../core/consequences/consequence";
import { consumableType, usesIn } from "../../../dnd5e/consumables";
import { party } from "../../../dnd5e/creatures";
import { isCharacter, isGroup, itemsOf, type Actor5e, type Creature, type Item5e } from "../../../dnd5e/documents";
import { goesBy, namesOf, pintOfWater } from "../../../dnd5e/inventory";
import { restersOf } from "../../../dnd5e/rests";
import { eachOnce, isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";

export const PINTS_IN_A_GALLON = 8;
const PINTS_IN_A_SKIN = 4;

const NEEDING_NOTHING = ["construct", "undead"];
const ENDLESS_WATER = ["decanter-of-endless-water", "alchemy-jug"];

export const exemptFlag = new Flag("needsNoFood", s.boolean());

export const isExempt = (actor: Creature): boolean =>
  exemptFlag.get(actor) ?? NEEDING_NOTHING.includes(originalOf(actor).system.details.type?.value ?? "");

const groups = (): Actor5e[] => game.actors.filter(isGroup);

/** The player characters, and whoever is in a group with one. */
export function travellers(): Creature[] {
  const companies = groups().map((group) => restersOf(group));
  const companions = companies.filter((members) => members.some((one) => isCharacter(one) && one.hasPlayerOwner));
  return eachOnce([...party(), ...companions.flat()]);
}

/** Whose pack a creature eats and drinks from. What a shape carries is a copy, which the system throws away. */
export const packOf: <Holder extends Actor5e>(actor: Holder) => Holder = originalOf;

/** Those who would share with a creature: its fellow travellers, its groups and their members. */
export function companionsOf(actor: Creature): Actor5e[] {
  const isAmong = (others: Creature[]): boolean => others.some((other) => isSameCreature(other, actor));
  const own = groups().filter((group) => isAmong(restersOf(group)));
  const fellows = [travellers()].filter(isAmong).flat();
  const all = [...own, ...fellows, ...own.flatMap((group) => restersOf(group))];
  return [...new Set(all.map(packOf))].filter((other) => other !== packOf(actor));
}

const countOf = (item: Item5e): number => Math.max(0, item.system.quantity ?? 0);

const isRation = (item: Item5e): boolean =>
  consumableType(item) === "food" && namesOf(item).some((name) => /^rations?(-|$)/.test(name));

export const rationsOf = (holder: Actor5e): Item5e[] =>
  itemsOf(packOf(holder)).filter((item) => isRation(item) && usesIn(item));

export const countRations = (holder: Actor5e): number => rationsOf(holder).reduce((sum, item) => sum + usesIn(item), 0);

/** The 2014 waterskin, whose uses are its pints. */
const isSkin = (item: Item5e): boolean => item.type === "consumable" && goesBy(item, "waterskin");

/** The 2024 waterskin is a container that holds these. */
const isPint = (item: Item5e): boolean => goesBy(item, "water-pint", "water-fresh-pint");

const spentOf = (item: Item5e): number => item.system.uses?.spent ?? 0;

export function pintsIn(item: Item5e): number {
  if (isSkin(item))
    return Math.max(0, countOf(item) * (Number(item.system.uses?.max) || PINTS_IN_A_SKIN) - spentOf(item));
  return isPint(item) ? countOf(item) : 0;
}

export function pintsCarried(actor: Creature): number {
  const items = itemsOf(packOf(actor));
  if (items.some((item) => goesBy(item, ...ENDLESS_WATER) && countOf(item))) return Infinity;
  return items.reduce((sum, item) => sum + pintsIn(item), 0);
}

/** Adds pints to a skin or a stack, or with a negative number takes them. Empty ones stay. */
export function pour(consequence: Consequence, item: Item5e, pints: number): void {
  if (isSkin(item)) consequence.add(item, "system.uses.spent", -pints);
  else consequence.add(item, "system.quantity", pints);
}

/** Fills a creature's waterskins. The system deletes the water in a container when its last pint is drunk. */
export async function refill(consequence: Consequence, actor: Creature): Promise<void> {
  const items = itemsOf(packOf(actor));
  for (const skin of items.filter((item) => goesBy(item, "waterskin"))) {
    if (isSkin(skin)) pour(consequence, skin, spentOf(skin));
    const contents = items.filter((item) => item.system.container === skin.id);
    const water = contents.find(isPint);
    const held = contents.reduce((sum, item) => sum + pintsIn(item), 0);
    if (water && held < PINTS_IN_A_SKIN) pour(consequence, water, PINTS_IN_A_SKIN - held);
    if (skin.type !== "container" || contents.length) continue;
    const pint = await pintOfWater(t("food-and-water.pint"));
    const system = { ...pint.system, quantity: PINTS_IN_A_SKIN, container: skin.id };
    consequence.create("Item", { ...pint, system, _id: foundry.utils.randomID() }, packOf(actor));
  }
}
