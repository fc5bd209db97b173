// Decides what counts as a potion. dnd5e also gives oils, acid and holy water that type, and gives water the type food.
import { restoresHitPoints } from "../../dnd5e/consumables";
import { passesForHealing } from "../../dnd5e/disguise";
import { activitiesOf, itemOf, type Activity, type Item5e } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

/** The GM sets this on an item whose data gives the wrong answer. */
export const drunkFlag = new Flag("drunk", s.boolean());
export const easyReachFlag = new Flag("easyReach", s.boolean());

const OIL = /(^|-)oil(-|$)/;
const BEVERAGE = /(^|-)(water|waterskin|ale|beer|cider|coffee|juice|mead|milk|tea|wine)(-|$)/;
const HARMFUL = ["attack", "damage", "save"];

/** The 2014 Potion of Poison has the type poison, and must not reveal itself. */
const looksLikePotion = (item: Item5e): boolean =>
  item.system.type?.value === "potion" || item.identifier.startsWith("potion-of-");

function seemsDrunk(item: Item5e): boolean {
  if (!looksLikePotion(item)) return item.system.type?.value === "food" && BEVERAGE.test(item.identifier);
  if (OIL.test(item.identifier)) return false;
  // A harmful item that is not magical is thrown or given to someone else, not drunk.
  const magical = item.system.properties?.has("mgc") || item.identifier.startsWith("potion-of-");
  return !activitiesOf(item).some(({ type }) => type === "attack" || (!magical && HARMFUL.includes(type)));
}

export const mayBeDrink = (item: Item5e): boolean =>
  item.type === "consumable" && ["potion", "food", "poison"].includes(item.system.type?.value ?? "");

export const isDrink = (item: Item5e): boolean => mayBeDrink(item) && (drunkFlag.get(item) ?? seemsDrunk(item));

export const isPotion = (item: Item5e): boolean => isDrink(item) && looksLikePotion(item);

export const isHealingPotion = (item: Item5e): boolean => isPotion(item) && activitiesOf(item).some(restoresHitPoints);

/** An unidentified potion's activation and dialog must not reveal that it heals. */
export const isKnownToHeal = (item: Item5e): boolean =>
  passesForHealing(item) || (item.system.identified !== false && isHealingPotion(item));

/** The activities whose activation type a rule has changed. */
export const changedActivities = new WeakSet<Activity>();

/** An activity that takes minutes or a reaction is something other than drinking. */
export const isDrinking = (activity: Activity): boolean =>
  isDrink(activity.item) &&
  (changedActivities.has(activity) || ["", "action", "bonus"].includes(activity.activation?.type ?? ""));

export const isEasyToReach = (container: Item5e): boolean =>
  easyReachFlag.get(container) ?? container.identifier === "pouch";

/** Returns the innermost container that keeps an item out of easy reach. */
export function stowingContainerOf(item: Item5e): Item5e | undefined {
  const seen = new Set<Item5e>();
  let container = itemOf(item.actor, item.system.container);
  while (container && !seen.has(container)) {
    if (!isEasyToReach(container)) return container;
    seen.add(container);
    container = itemOf(item.actor, container.system.container);
  }
  return undefined;
}
