// A spell's card: its saves, its level, and the parts that name it.
import { read } from "../foundry/lookup";
import { selectedCreatures } from "./creatures";
import type { Activity, Actor5e, Message5e } from "./documents";

export interface Save {
  ability: string;
  dc: number | null;
}

export function savesOf(activity: Activity | undefined): Save[] {
  if (activity?.type !== "save") return [];
  const dc = Number(read(activity, "save.dc.value")) || null;
  return [...(read(activity, "save.ability") as Iterable<string>)].map((ability) => ({ ability, dc }));
}

/** False for a weapon's roll, from the message's own data: finding its item is slow. */
export const mayBeFromSpell = (message: Message5e): boolean =>
  (read(message, "flags.dnd5e.item.type") ?? read(message, "system.item.type")) !== "weapon";

/** By how many levels a card's spell was raised. */
export const scalingOf = (message: object): number => Number(read(message, "system.scaling")) || 0;

/** Whether the system's settings let this user see a card's DCs. */
export const showsDC = (message: Message5e): boolean => !!read(message, "shouldDisplayChallenge");

/** Those whom the system's own save buttons roll for. */
export function savers(): Actor5e[] {
  const selected = selectedCreatures();
  return selected.length || !game.user.character ? selected : [game.user.character];
}

/** The parts of a card outside its body that name the speaker and the item. */
export const headingsOf = (card: HTMLElement): Record<"sender" | "flavor", Element | null> => ({
  sender: card.querySelector(".message-sender"),
  flavor: card.querySelector(".flavor-text"),
});
