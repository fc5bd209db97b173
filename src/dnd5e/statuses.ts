import { read } from "../foundry/lookup";
import { stringKey } from "../foundry/text";
import type { Actor5e } from "./documents";
import { wrap } from "./wrap";

/**
 * Adds a status. Call from a rule's `init`: the system reads its list once, at start-up. The id is letters and digits,
 * and unique in its first 11. With `hud: false` only the rule can put it on a token.
 */
export function registerStatus(
  id: string,
  status: { name: string; img: string; statuses?: string[]; hud?: false },
): void {
  CONFIG.DND5E.statusEffects[id] = { ...status, name: stringKey(status.name) };
}

type StatusConfig = (typeof CONFIG.statusEffects)[number] & { riders?: string[]; exclusiveGroup?: string };

const allStatuses = (): StatusConfig[] => Object.values(CONFIG.statusEffects);

export const findStatus = (id: string): StatusConfig | undefined => allStatuses().find((status) => status.id === id);

/** A status and those that it includes, as being stunned includes being incapacitated. */
export const statusesWith = (id: string): string[] => [id, ...Array.from<string>(Object(findStatus(id)?.statuses))];

/** The id of the effect that a token's HUD toggles for a status. */
export const hudEffectId = (id: string): string => String(findStatus(id)?._id ?? id);

/** Whether the effect that a token's HUD toggles is there, whatever else may give the same status. */
export const hasHudEffect = (actor: Actor5e, id: string): boolean => actor.effects.has(hudEffectId(id));

/** Whether this is the HUD's effect for a condition that a creature keeps when it changes shape. */
export const isConditionEffect = ({ id }: ActiveEffect.Implementation): boolean =>
  Object.keys(Object(read(CONFIG.DND5E, "conditionTypes"))).some(
    (condition) => condition !== "exhaustion" && hudEffectId(condition) === id,
  );

export function isImmuneTo(actor: Actor5e, id: string): boolean {
  const immunities = read(actor, "system.traits.ci.value");
  return immunities instanceof Set && immunities.has(id);
}

/** The statuses of an effect's data. */
export const statusesIn = (data: object): string[] => Array.from<string>(Object(read(data, "statuses")));

/** The conditions that the system adds beside an effect, and leaves when it ends, such as Prone beside Unconscious. */
export const ridersOf = (data: object): string[] => [
  ...Array.from<string>(Object(read(data, "system.rider.statuses") ?? read(data, "flags.dnd5e.riders.statuses"))),
  ...statusesIn(data).flatMap((id) => Array.from(findStatus(id)?.riders ?? [])),
];

/** The statuses that this one replaces, as one degree of cover replaces another. */
export function statusesReplacedBy(id: string): string[] {
  const group = findStatus(id)?.exclusiveGroup;
  return allStatuses().flatMap((other) => (group && other.exclusiveGroup === group && other.id !== id ? other.id : []));
}

/** Call once, at `init`. While `isSkipped` is true, the system adds no rider conditions to a new effect. */
export function skipRiderConditions(isSkipped: () => boolean): void {
  const effects = CONFIG.ActiveEffect.documentClass.prototype;
  // dnd5e 6 gathers them for one batch, where 5.3 creates them.
  const method = "collectRiderConditions" in effects ? "collectRiderConditions" : "createRiderConditions";
  wrap<ActiveEffect.Implementation, () => Promise<unknown[]>>(
    `CONFIG.ActiveEffect.documentClass.prototype.${method}`,
    async (wrapped) => (isSkipped() ? [] : wrapped()),
    "MIXED",
  );
}

/**
 * Adds or deletes the effect that a token's HUD toggles. For a condition with levels, such as exhaustion, dnd5e 6's
 * `toggleStatusEffect` ignores `active` and adds a level.
 */
export async function setStatusEffect(actor: Actor5e, id: string, active: boolean, overlay = false): Promise<void> {
  const hasLevels = !!read(CONFIG.DND5E, `conditionTypes.${id}.levels`);
  const effect = actor.effects.get(hudEffectId(id));
  if (!hasLevels || (active && !effect)) await actor.toggleStatusEffect(id, { active, overlay });
  else if (!active) await effect?.delete();
}

/** The dead are not `incapacitated` in the system's eyes. */
export const canAct = (actor: Actor5e): boolean => !actor.statuses.has("incapacitated") && !actor.statuses.has("dead");

/** The system's own picture for a condition, which is still there when this module is not. */
export const conditionIcon = (id: string): unknown => read(CONFIG.DND5E, `conditionTypes.${id}.img`);
