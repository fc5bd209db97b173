import { read } from "../foundry/lookup";
import { stringKey } from "../foundry/text";
import type { Actor5e } from "./documents";
import { wrap } from "./wrap";

/**
 * Adds a status. Call this from a rule's `init`, because dnd5e reads its list once. The id must be alphanumeric, and
 * unique in its first 11 characters.
 */
export function registerStatus(
  id: string,
  status: { name: string; img: string; statuses?: string[]; hud?: false },
): void {
  CONFIG.DND5E.statusEffects[id] = { ...status, name: stringKey(status.name) };
}

const OWN_EFFECT_PREFIX = "hrOwn";

type StatusConfig = (typeof CONFIG.statusEffects)[number] & { riders?: string[]; exclusiveGroup?: string };

const allStatuses = (): StatusConfig[] => Object.values(CONFIG.statusEffects);

export const findStatus = (id: string): StatusConfig | undefined => allStatuses().find((status) => status.id === id);

/** Returns a status and those that it includes. For example, Stunned includes Incapacitated. */
export const withIncludedStatuses = (id: string): string[] => [
  id,
  ...Array.from<string>(Object(findStatus(id)?.statuses)),
];

/** An own status's effect has an id that follows from the status's, so it is still found after its rule is deleted. */
function ownEffectId(id: string): string {
  const hash = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
  return `${OWN_EFFECT_PREFIX}${hash.toString(36)}${id.replaceAll(/[^a-z\d]/gi, "")}`.padEnd(16, "0").slice(0, 16);
}

export const isOwnStatus = ({ id, _id }: StatusConfig): boolean => _id === ownEffectId(id);

export const isSystemStatus = (id: string): boolean =>
  allStatuses().some((status) => status.id === id && !isOwnStatus(status));

/** Replaces the statuses that the table has defined. This works at any time after dnd5e has built its own list. */
export function setOwnStatuses(statuses: { id: string; name: string; img: string; hud: boolean }[]): void {
  const others = allStatuses().filter((status) => !isOwnStatus(status));
  const own = statuses.filter(({ id }) => !others.some((other) => other.id === id));
  // Foundry 14's list must be assigned whole, because removing entries in place corrupts it.
  if (own.length || others.length < allStatuses().length)
    CONFIG.statusEffects = [...others, ...own.map((status) => ({ ...status, _id: ownEffectId(status.id) }))];
}

/** Returns the id of the effect that the token HUD toggles for a status. */
export function hudEffectId(id: string): string {
  const status = findStatus(id);
  return status ? String(status._id ?? id) : ownEffectId(id);
}

/** This ignores other effects that give the same status. */
export const hasHudEffect = (actor: Actor5e, id: string): boolean => actor.effects.has(hudEffectId(id));

/** Returns true for the token HUD's effect of a condition that a creature keeps when it transforms. */
export const isConditionEffect = ({ id }: ActiveEffect.Implementation): boolean =>
  !!id?.startsWith(OWN_EFFECT_PREFIX) ||
  Object.keys(Object(read(CONFIG.DND5E, "conditionTypes"))).some(
    (condition) => condition !== "exhaustion" && hudEffectId(condition) === id,
  );

export function isImmuneTo(actor: Actor5e, id: string): boolean {
  const immunities = read(actor, "system.traits.ci.value");
  return immunities instanceof Set && immunities.has(id);
}

export const statusesIn = (data: object): string[] => Array.from<string>(Object(read(data, "statuses")));

/** Returns the conditions that dnd5e adds together with an effect, such as Prone with Unconscious. */
export const ridersOf = (data: object): string[] => [
  ...Array.from<string>(Object(read(data, "system.rider.statuses") ?? read(data, "flags.dnd5e.riders.statuses"))),
  ...statusesIn(data).flatMap((id) => Array.from(findStatus(id)?.riders ?? [])),
];

/** Returns the statuses that this one replaces. For example, one degree of cover replaces another. */
export function statusesReplacedBy(id: string): string[] {
  const group = findStatus(id)?.exclusiveGroup;
  return allStatuses().flatMap((other) => (group && other.exclusiveGroup === group && other.id !== id ? other.id : []));
}

/** Stops dnd5e from adding rider conditions while `isSkipped` returns true. Call this once, at `init`. */
export function skipRiderConditions(isSkipped: () => boolean): void {
  const effects = CONFIG.ActiveEffect.documentClass.prototype;
  // dnd5e 6 collects them for one batch, where 5.3 creates them directly.
  const method = "collectRiderConditions" in effects ? "collectRiderConditions" : "createRiderConditions";
  wrap<ActiveEffect.Implementation, () => Promise<unknown[]>>(
    `CONFIG.ActiveEffect.documentClass.prototype.${method}`,
    async (wrapped) => (isSkipped() ? [] : wrapped()),
    "MIXED",
  );
}

/**
 * Adds or deletes the token HUD's effect. For a condition with levels, such as exhaustion, dnd5e 6's
 * `toggleStatusEffect` ignores `active` and adds a level.
 */
export async function setStatusEffect(actor: Actor5e, id: string, active: boolean, overlay = false): Promise<void> {
  const hasLevels = !!read(CONFIG.DND5E, `conditionTypes.${id}.levels`);
  const effect = actor.effects.get(hudEffectId(id));
  // The status of a deleted rule can only be removed.
  if (findStatus(id) && (!hasLevels || (active && !effect))) await actor.toggleStatusEffect(id, { active, overlay });
  else if (!active) await effect?.delete();
}

/** In dnd5e, a dead creature does not have the status `incapacitated`. */
export const canAct = (actor: Actor5e): boolean => !actor.statuses.has("incapacitated") && !actor.statuses.has("dead");

export const conditionIcon = (id: string): unknown => read(CONFIG.DND5E, `conditionTypes.${id}.img`);
