// Attacks: their kinds, reach and range, and what their cards hold.
import { read } from "../foundry/lookup";
import { itemOf, itemsOf, type Activity, type Creature, type Item5e, type Message5e, type Target } from "./documents";
import { toFeet } from "./lengths";
import { attackOn } from "./roll-cards";
import type { D20Roll } from "./rolls";

export interface AttackMode {
  /** Absent on a divider. */
  value?: string;
}

declare module "./documents" {
  interface Activity {
    range?: { override?: boolean; value?: number | null; units?: string };
  }
  interface ItemData {
    attackModes?: AttackMode[];
  }
}

const USUAL_REACH_FEET = 5;

export const isMelee = (activity: Activity | undefined, attackMode?: string): boolean =>
  !!activity?.getActionType(attackMode).startsWith("m");

/** "mwak", "rwak", "msak" or "rsak", as the attack on a card was made. */
export const attackTypeOf = (attack: Message5e): string | undefined =>
  attack.getAssociatedActivity()?.getActionType(attackOn(attack)?.options.attackMode);

export function reachOf({ item, range }: Activity): number {
  const own = item.type === "weapon" && !range?.override ? item.system.range : undefined;
  return (own ? toFeet(own.reach ?? 0, own.units) : toFeet(range?.value ?? 0, range?.units)) || USUAL_REACH_FEET;
}

/** In feet. Beyond it a shot is at long range, which a spell does not have. */
export function normalRangeOf({ item, range }: Activity): number {
  const own = range?.override ? undefined : item.system.range;
  return own?.value && (own.long ?? 0) > own.value ? toFeet(own.value, own.units) : Infinity;
}

/** The melee attacks that a creature can make without casting a spell, with everything it carries. */
export function meleeAttacksOf(actor: Creature): Activity[] {
  const isAttack = (activity: Activity): boolean =>
    activity.type === "attack" && isMelee(activity) && !["legendary", "mythic"].includes(activity.activation.type);
  return itemsOf(actor)
    .filter(({ type, system }) => ["weapon", "feat"].includes(type) && system.quantity !== 0)
    .flatMap(({ system }) => system.activities?.filter(isAttack) ?? []);
}

/** A monster's weapons and a body's own are at hand, however they are marked. */
export const isAtHand = ({ type, system, actor, identifier }: Item5e): boolean =>
  type !== "weapon" ||
  !!system.equipped ||
  actor?.type !== "character" ||
  system.type?.value === "natural" ||
  identifier === "unarmed-strike";

/** The ways to wield an attack's weapon that are melee, or are not, with the one last used first. */
export function attackModesOf(activity: Activity, melee: boolean): AttackMode[] {
  const last = read(activity.item, `flags.dnd5e.last.${activity.id}.attackMode`);
  return (activity.item.system.attackModes ?? [])
    .filter(({ value }) => value && isMelee(activity, value) === melee)
    .sort((a, b) => Number(b.value === last) - Number(a.value === last));
}

/** The creature's AC; null under total cover, where nothing hits. */
export const armorClassOf = (actor: Target): number | null =>
  actor.statuses.has("coverTotal") ? null : actor.system.attributes.ac.value;

export const hits = (roll: D20Roll, ac: number | null): boolean =>
  ac !== null && (roll.isCritical || (!roll.isFumble && roll.total >= ac));

/** What the system's own Damage button would pass on from an attack's card. */
export function damageConfigAfter(attack: Message5e): { isCritical: boolean } & Record<string, unknown> {
  const roll = attackOn(attack);
  const { attackMode, ammunition, ability } = (roll?.options ?? {}) as Record<string, string | undefined>;
  const spent = itemOf(attack.getAssociatedActor(), ammunition);
  return { isCritical: !!roll?.isCritical, attackMode, ammunition: spent, ...(ability && { ability }) };
}

export const isMeleeAttack = (attack: Message5e): boolean => !!attackTypeOf(attack)?.startsWith("m");

/** By its base weapon, so that a named bow counts too. */
export const isBow = ({ item }: Activity): boolean => /bow$/.test(item.system.type?.baseItem || item.identifier);
