// Effects to copy onto a creature: a status's, or one that the GM has made on an item in the sidebar.
import type { Changes } from "../foundry/module";

const worldEffects = (): ActiveEffect.Implementation[] =>
  game.items.contents.flatMap(({ effects }) => effects.contents);

export const effectNames = (): string[] => [...new Set(worldEffects().map(({ name }) => name))];

/** Whoever gives it says when it ends, so it has no duration of its own. */
export function findEffect(name: string): Changes | undefined {
  const found = worldEffects().find((effect) => effect.name.toLowerCase() === name.toLowerCase());
  const { _id, _stats, duration, start, origin, ...data }: Changes = { ...found?.toObject() };
  return found && { ...data, disabled: false, transfer: false };
}

const findStatus = (id: string): (typeof CONFIG.statusEffects)[number] | undefined =>
  Object.values(CONFIG.statusEffects).find((each) => each.id === id);

/** A status and those that it brings along, as being stunned brings being incapacitated. */
export const statusesWith = (id: string): string[] => [id, ...Array.from<string>(Object(findStatus(id)?.statuses))];

export function statusData(id: string): Changes {
  const status = findStatus(id);
  return {
    name: game.i18n.localize(status?.name ?? id),
    img: status?.img,
    statuses: statusesWith(id),
  };
}
