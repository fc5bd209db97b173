import type { Consequence } from "../../../core/consequences/consequence";
import { consumableType, usesIn } from "../../../dnd5e/consumables";
import { party } from "../../../dnd5e/creatures";
import { type Actor5e, type Creature, isCharacter, isGroup, type Item5e, itemsOf } from "../../../dnd5e/documents";
import { hasIdentifier, identifiersOf, pintOfWater } from "../../../dnd5e/inventory";
import { DEHYDRATION, restingCreaturesOf } from "../../../dnd5e/rests";
import { formsOf, isSameCreature, originalOf, uniqueCreatures } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { setStatus } from "../../../game/actions/statuses";

export const PINTS_IN_A_GALLON = 8;
const PINTS_IN_A_SKIN = 4;

const NEEDING_NOTHING = ["construct", "undead"];
const ENDLESS_WATER = ["decanter-of-endless-water", "alchemy-jug"];

export const exemptFlag = new Flag("needsNoFood", s.boolean());

export const isExempt = (actor: Creature): boolean =>
  exemptFlag.get(actor) ?? NEEDING_NOTHING.includes(originalOf(actor).system.details.type?.value ?? "");

const groups = (): Actor5e[] => game.actors.filter(isGroup);

/** Returns the player characters, and everyone who is in a group with one. */
export function travellers(): Creature[] {
  const companies = groups().map((group) => restingCreaturesOf(group));
  const companions = companies.filter((members) => members.some((one) => isCharacter(one) && one.hasPlayerOwner));
  return uniqueCreatures([...party(), ...companions.flat()]);
}

/** A creature eats from its original actor's inventory, because dnd5e discards a form's copy. */
export const packOf: <Holder extends Actor5e>(actor: Holder) => Holder = originalOf;

/** Returns those who would share food with a creature: its fellow travelers, its groups and their members. */
export function companionsOf(actor: Creature): Actor5e[] {
  const isAmong = (others: Creature[]): boolean => others.some((other) => isSameCreature(other, actor));
  const own = groups().filter((group) => isAmong(restingCreaturesOf(group)));
  const fellows = [travellers()].filter(isAmong).flat();
  const all = [...own, ...fellows, ...own.flatMap((group) => restingCreaturesOf(group))];
  return [...new Set(all.map(packOf))].filter((other) => other !== packOf(actor));
}

const countOf = (item: Item5e): number => Math.max(0, item.system.quantity ?? 0);

const isRation = (item: Item5e): boolean =>
  consumableType(item) === "food" && identifiersOf(item).some((name) => /^rations?(-|$)/.test(name));

export const rationsOf = (holder: Actor5e): Item5e[] =>
  itemsOf(packOf(holder)).filter((item) => isRation(item) && usesIn(item));

export const countRations = (holder: Actor5e): number => rationsOf(holder).reduce((sum, item) => sum + usesIn(item), 0);

/** The 2014 waterskin has one use for each pint. */
const isSkin = (item: Item5e): boolean => item.type === "consumable" && hasIdentifier(item, "waterskin");

/** The 2024 waterskin is a container that holds these items. */
const isPint = (item: Item5e): boolean => hasIdentifier(item, "water-pint", "water-fresh-pint");

const spentOf = (item: Item5e): number => item.system.uses?.spent ?? 0;

export function pintsIn(item: Item5e): number {
  if (isSkin(item))
    return Math.max(0, countOf(item) * (Number(item.system.uses?.max) || PINTS_IN_A_SKIN) - spentOf(item));
  return isPint(item) ? countOf(item) : 0;
}

export function pintsCarried(actor: Creature): number {
  const items = itemsOf(packOf(actor));
  if (items.some((item) => hasIdentifier(item, ...ENDLESS_WATER) && countOf(item))) return Infinity;
  return items.reduce((sum, item) => sum + pintsIn(item), 0);
}

/** Adds pints to a waterskin or a stack, or takes them if the number is negative. Empty items are kept. */
export function planWaterChange(consequence: Consequence, item: Item5e, pints: number): void {
  if (isSkin(item)) consequence.add(item, "system.uses.spent", -pints);
  else consequence.add(item, "system.quantity", pints);
}

/** Fills a creature's waterskins. dnd5e deletes the water in a container when its last pint is drunk. */
export async function refill(consequence: Consequence, actor: Creature): Promise<void> {
  const items = itemsOf(packOf(actor));
  for (const skin of items.filter((item) => hasIdentifier(item, "waterskin"))) {
    if (isSkin(skin)) planWaterChange(consequence, skin, spentOf(skin));
    const contents = items.filter((item) => item.system.container === skin.id);
    const water = contents.find(isPint);
    const held = contents.reduce((sum, item) => sum + pintsIn(item), 0);
    if (water && held < PINTS_IN_A_SKIN) planWaterChange(consequence, water, PINTS_IN_A_SKIN - held);
    if (skin.type !== "container" || contents.length) continue;
    const pint = await pintOfWater(t("food-and-water.pint"));
    const system = { ...pint.system, quantity: PINTS_IN_A_SKIN, container: skin.id };
    consequence.create("Item", { ...pint, system, _id: foundry.utils.randomID() }, packOf(actor));
  }
}

/** Whether water has to be carried. `day` is the last day that was charged, and `since` is when the dry going began. */
export const dryGoing = new WorldSetting(
  "dryGoing",
  s.object({ dry: s.boolean(), day: s.number(), since: s.optional(s.number()) }),
  {
    dry: false,
    day: 0,
  },
);

/** Thirst uses dnd5e's own condition, so that every kind of rest respects it and the GM can remove it on the sheet. */
export const isThirsty = (actor: Creature): boolean => formsOf(actor).some(({ statuses }) => statuses.has(DEHYDRATION));

export function setThirsty(consequence: Consequence, actor: Creature, thirsty: boolean): void {
  setStatus(consequence, actor, DEHYDRATION, thirsty);
}
