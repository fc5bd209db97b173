// A rider is damage that is rolled separately but is part of an attack's hit, such as Sneak Attack or a smite.
import { read } from "../foundry/lookup";
import type { Activity } from "./documents";

/** dnd5e's data does not mark riders, and most of these do not even allow a critical hit there. */
const RIDERS = new Set([
  ...["sneak-attack", "cunning-strike", "brutal-strike", "frenzy", "divine-fury", "lifedrinker"],
  ...["divine-strike", "blessed-strikes-divine-strike", "elemental-fury-primal-strike", "radiant-strikes"],
  ...["colossus-slayer", "hunters-prey", "foe-slayer", "fires-burn", "frosts-chill"],
  ...["hunters-mark", "hex", "divine-favor", "staff-of-striking"],
  ...["martial-advantage", "surprise-attack", "charge", "charge-boar-or-hybrid-form-only"],
]);

export const isSneakAttack = ({ item }: Activity): boolean =>
  ["sneak-attack", "cunning-strike"].includes(item.identifier);

const isMarkedAsRider = (activity: Activity): boolean =>
  RIDERS.has(activity.item.identifier) || (activity.type === "damage" && !!read(activity, "damage.critical.allow"));

/** A save activity can be a rider too, such as the poison of a bite. */
export function mayBeRider(activity: Activity): boolean {
  const { type, item, activation } = activity;
  if (type !== "damage" && type !== "save") return false;
  if (isMarkedAsRider(activity)) return true;
  if (item.type !== "weapon") return type === "damage" && item.identifier.endsWith("-smite");
  return type === "save" || ["", "special"].includes(activation.type ?? "");
}

/** Returns true if an activity's damage belongs to a hit that was made with `attack`. */
export const isPartOfHit = (activity: Activity, attack: Activity | undefined): boolean =>
  mayBeRider(activity) && (activity.item.type !== "weapon" || activity.item.id === attack?.item.id);
