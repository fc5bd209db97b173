import type { Changes } from "../foundry/module";
import { findStatus, withIncludedStatuses } from "./statuses";

export const worldEffects = (): ActiveEffect.Implementation[] =>
  game.items.contents.flatMap(({ effects }) => effects.contents);

/** The copy has no duration, because the rule that gives it decides when it ends. */
export function copyOfEffect(effect: ActiveEffect.Implementation): Changes {
  const { _id, _stats, duration, start, origin, ...data }: Changes = { ...effect.toObject() };
  return { ...data, disabled: false, transfer: false };
}

export function statusData(id: string): Changes {
  const status = findStatus(id);
  return { name: game.i18n.localize(status?.name ?? id), img: status?.img, statuses: withIncludedStatuses(id) };
}
