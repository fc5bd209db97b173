import type { Labels } from "../foundry/fields";
import { t } from "../foundry/text";

export function labelsOf(table: object | undefined): Labels {
  const entries = Object.entries(table ?? {}) as [string, string | { label?: string; name?: string }][];
  const label = ([id, entry]: (typeof entries)[number]): string =>
    game.i18n.localize(typeof entry === "string" ? entry : (entry.label ?? entry.name ?? id));
  return Object.fromEntries(entries.map((entry) => [entry[0], label(entry)]));
}

export const labelsFromStrings = (list: string, values: readonly string[]) => (): Labels =>
  Object.fromEntries(values.map((value) => [value, t(`own.${list}.${value}`)]));

export const statuses = (): Labels =>
  labelsOf(Object.fromEntries(Object.values(CONFIG.statusEffects).map((status) => [status.id, status])));

export const damageTypes = (): Labels => labelsOf({ ...CONFIG.DND5E.damageTypes, ...CONFIG.DND5E.healingTypes });
