// Spells as they are cast: their components and saves, their cards, and the effects that they leave.
import type { Activity, Actor5e, Creature, Item5e, Message5e } from "./documents";
import { itemsOf } from "./documents";
import type { Effect5e } from "./veils";

const read = (from: object, path: string): unknown => foundry.utils.getProperty(from, path);

export interface Save {
  ability: string;
  dc: number;
}

export function savesOf(activity: Activity | undefined): Save[] {
  if (activity?.type !== "save") return [];
  const dc = Number(read(activity, "save.dc.value"));
  return [...(read(activity, "save.ability") as Iterable<string>)].map((ability) => ({ ability, dc }));
}

/** By how many levels a card's spell was raised. */
export const scalingOf = (message: object): number => Number(read(message, "system.scaling")) || 0;

/** Whether the system's settings let this user see a card's DCs. */
export const showsDC = (message: Message5e): boolean => !!read(message, "shouldDisplayChallenge");

export const isConcentration = (effect: Effect5e): boolean => effect.statuses.has("concentrating");

/** The item that an effect comes from, directly or by way of its caster's concentration. */
export function itemBehind(effect: Effect5e): Item5e | undefined {
  const find = (uuid: unknown): unknown => (typeof uuid === "string" ? fromUuidSync(uuid, { strict: false }) : null);
  let origin = find(effect._source.origin);
  if (origin instanceof ActiveEffect)
    origin = origin.parent instanceof Item ? origin.parent : find(origin._source.origin);
  return origin instanceof Item ? (origin as Item5e) : undefined;
}

/** Whether a spell is running on a creature: it concentrates on it, or bears its effect. */
export function isUnder(actor: Creature, identifier: string): boolean {
  const spells = itemsOf(actor).filter((item) => item.identifier === identifier);
  return actor.effects.some(
    (effect) =>
      effect.active &&
      (itemBehind(effect)?.identifier === identifier ||
        spells.some(({ id }) => read(effect, "flags.dnd5e.item.id") === id)),
  );
}

/** Those whom the system's own save buttons roll for. */
export function savers(): Actor5e[] {
  const selected = canvas.tokens?.controlled.flatMap((token) => token.actor ?? []) ?? [];
  return selected.length || !game.user.character ? selected : [game.user.character];
}

/** The parts of a card outside its body that name the speaker and the item. */
export const headingsOf = (card: HTMLElement): Record<"sender" | "flavor", Element | null> => ({
  sender: card.querySelector(".message-sender"),
  flavor: card.querySelector(".flavor-text"),
});
