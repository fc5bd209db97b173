import { read } from "../foundry/lookup";
import { itemOf, itemsOf, type Activity, type Creature, type Item5e, type Message5e, type Target } from "./documents";
import { toFeet } from "./lengths";
import { attackOn } from "./roll-cards";
import { dcShiftOf, forcedOutcomeOf } from "./roll-results";
import type { D20Roll, RollConfig } from "./rolls";

export interface AttackMode {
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

const DEFAULT_REACH_FEET = 5;

export const isMelee = (activity: Activity | undefined, attackMode?: string): boolean =>
  !!activity?.getActionType(attackMode).startsWith("m");

/** Returns "mwak", "rwak", "msak" or "rsak". */
export const attackTypeOf = (attack: Message5e): string | undefined =>
  attack.getAssociatedActivity()?.getActionType(attackOn(attack)?.options.attackMode);

export function reachOf({ item, range }: Activity): number {
  const own = item.type === "weapon" && !range?.override ? item.system.range : undefined;
  return (own ? toFeet(own.reach ?? 0, own.units) : toFeet(range?.value ?? 0, range?.units)) || DEFAULT_REACH_FEET;
}

/** Returns the range in feet beyond which an attack is at long range. A spell has no long range. */
export function normalRangeOf({ item, range }: Activity): number {
  const own = range?.override ? undefined : item.system.range;
  return own?.value && (own.long ?? 0) > own.value ? toFeet(own.value, own.units) : Infinity;
}

/** Returns the melee attacks of a creature's weapons and features. */
export function meleeAttacksOf(actor: Creature): Activity[] {
  const isAttack = (activity: Activity): boolean =>
    activity.type === "attack" && isMelee(activity) && !["legendary", "mythic"].includes(activity.activation.type);
  return itemsOf(actor)
    .filter(({ type, system }) => ["weapon", "feat"].includes(type) && system.quantity !== 0)
    .flatMap(({ system }) => system.activities?.filter(isAttack) ?? []);
}

/** An NPC's weapons and natural weapons are always ready to use, even if they are not equipped. */
export const isReadyToUse = ({ type, system, actor, identifier }: Item5e): boolean =>
  type !== "weapon" ||
  !!system.equipped ||
  actor?.type !== "character" ||
  system.type?.value === "natural" ||
  identifier === "unarmed-strike";

/** Returns a weapon's melee or ranged attack modes, with the one that was used last first. */
export function attackModesOf(activity: Activity, melee: boolean): AttackMode[] {
  const wasLast = ({ value }: AttackMode): number =>
    Number(value === read(activity.item, `flags.dnd5e.last.${activity.id}.attackMode`));
  return (activity.item.system.attackModes ?? [])
    .filter(({ value }) => value && isMelee(activity, value) === melee)
    .sort((a, b) => wasLast(b) - wasLast(a));
}

/** Returns null under total cover, where no attack hits. */
export const armorClassOf = (actor: Target): number | null =>
  actor.statuses.has("coverTotal") ? null : actor.system.attributes.ac.value;

export function attackHits(roll: D20Roll, ac: number | null): boolean {
  if (ac === null) return false;
  const forced = forcedOutcomeOf(roll);
  return forced ? forced !== "failure" : roll.isCritical || (!roll.isFumble && roll.total >= ac + dcShiftOf(roll));
}

/** Returns the formula and the type of each part of an activity's damage, without any critical hit. */
export function damagePartsOf(activity: Activity): { formula: string; type: string | undefined }[] {
  const { rolls = [] } = (activity as { getDamageConfig?(): { rolls: RollConfig[] } }).getDamageConfig?.() ?? {};
  return rolls.map(({ parts = [], data, options }) => ({
    formula: Roll.replaceFormulaData(parts.join(" + "), { ...data }, { missing: "0" }),
    type: options?.type ?? options?.types?.[0],
  }));
}

/** Returns the configuration that dnd5e's Damage button would take from this attack. */
export function damageConfigAfter(attack: Message5e): { isCritical: boolean } & Record<string, unknown> {
  const roll = attackOn(attack);
  const { attackMode, ammunition, ability } = (roll?.options ?? {}) as Record<string, string | undefined>;
  const spent = itemOf(attack.getAssociatedActor(), ammunition);
  return { isCritical: !!roll?.isCritical, attackMode, ammunition: spent, ...(ability && { ability }) };
}

export const isMeleeAttack = (attack: Message5e): boolean => !!attackTypeOf(attack)?.startsWith("m");

/** This checks the base item, so that a magic bow with its own name counts too. */
export const isBow = ({ item }: Activity): boolean => /bow$/.test(item.system.type?.baseItem || item.identifier);
