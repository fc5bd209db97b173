import { isOwnStatus } from "../dnd5e/statuses";
import type { Labels } from "../foundry/fields";
import { t } from "../foundry/text";
import { declaredCounters, declaredStatuses } from "./declarations";

export function labelsOf(table: object | undefined): Labels {
  const entries = Object.entries(table ?? {}) as [string, string | { label?: string; name?: string }][];
  const label = ([id, entry]: (typeof entries)[number]): string =>
    game.i18n.localize(typeof entry === "string" ? entry : (entry.label ?? entry.name ?? id));
  return Object.fromEntries(entries.map((entry) => [entry[0], label(entry)]));
}

export const labelsFromStrings = (list: string, values: readonly string[]) => (): Labels =>
  Object.fromEntries(values.map((value) => [value, t(`own.${list}.${value}`)]));

/** The table's own statuses include those of a rule that is being read or edited. */
export function statuses(): Labels {
  const system = Object.values(CONFIG.statusEffects).filter((status) => !isOwnStatus(status));
  const own = declaredStatuses().map(({ id, name }) => [id, name]);
  return { ...Object.fromEntries(own), ...labelsOf(Object.fromEntries(system.map((status) => [status.id, status]))) };
}

export const counterNames = (): Labels => Object.fromEntries(declaredCounters().map(({ id, name }) => [id, name]));

export const damageTypes = (): Labels => labelsOf({ ...CONFIG.DND5E.damageTypes, ...CONFIG.DND5E.healingTypes });
