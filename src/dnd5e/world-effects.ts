// Effects to copy onto a creature: a status's, or one that the GM has made on an item.
import type { Changes } from "../foundry/module";
import { findStatus, statusesWith } from "./statuses";

/** The effects on the items in the sidebar. */
export const worldEffects = (): ActiveEffect.Implementation[] =>
  game.items.contents.flatMap(({ effects }) => effects.contents);

/** Whoever gives it says when it ends, so it has no duration of its own. */
export function copyOfEffect(effect: ActiveEffect.Implementation): Changes {
  const { _id, _stats, duration, start, origin, ...data }: Changes = { ...effect.toObject() };
  return { ...data, disabled: false, transfer: false };
}

export function statusData(id: string): Changes {
  const status = findStatus(id);
  return { name: game.i18n.localize(status?.name ?? id), img: status?.img, statuses: statusesWith(id) };
}
