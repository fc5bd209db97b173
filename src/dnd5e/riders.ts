// Damage that is rolled on its own, yet is part of an attack's: Sneak Attack, a smite, a mark.
import { read } from "../foundry/lookup";
import type { Activity } from "./documents";

/** The system's data has nothing that says so, and ships most of these as unable to be critical. */
const RIDERS = new Set([
  ...["sneak-attack", "cunning-strike", "brutal-strike", "frenzy", "divine-fury", "lifedrinker"],
  ...["divine-strike", "blessed-strikes-divine-strike", "elemental-fury-primal-strike", "radiant-strikes"],
  ...["colossus-slayer", "hunters-prey", "foe-slayer", "fires-burn", "frosts-chill"],
  ...["hunters-mark", "hex", "divine-favor", "staff-of-striking"],
  ...["martial-advantage", "surprise-attack", "charge", "charge-boar-or-hybrid-form-only"],
]);

export const isSneakAttack = ({ item }: Activity): boolean =>
  ["sneak-attack", "cunning-strike"].includes(item.identifier);

/** Whether an activity's damage belongs to a hit that was made with `attack`. */
export function ridesOn(activity: Activity, attack: Activity | undefined): boolean {
  const { type, item, activation } = activity;
  if (type !== "damage") return false;
  const isMarked = RIDERS.has(item.identifier) || !!read(activity, "damage.critical.allow");
  if (item.type !== "weapon") return isMarked || item.identifier.endsWith("-smite");
  return item.id === attack?.item.id && (isMarked || ["", "special"].includes(activation.type ?? ""));
}

/** Like `ridesOn`, but also for damage that such a feature or the weapon itself keeps on a save, as a bite does its poison. */
export function isPartOfHit(activity: Activity, attack: Activity | undefined): boolean {
  const { type, item } = activity;
  if (type !== "save") return ridesOn(activity, attack);
  return item.type === "weapon" ? item.id === attack?.item.id : RIDERS.has(item.identifier);
}
