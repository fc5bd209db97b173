import { hasString, t } from "../../foundry/text";
import type { Effect } from "../../own-rules/vocabulary";

export const effectLabel = ({ id, label }: Effect): string => label ?? t(`effectLabels.${id}.label`);

export function fieldLabel(effect: Effect, key: string): string {
  if (effect.label) return effect.fields[key]?.label ?? key;
  return hasString(`effectLabels.${effect.id}.${key}`) ? t(`effectLabels.${effect.id}.${key}`) : t(`own.fields.${key}`);
}
