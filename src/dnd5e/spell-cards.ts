// A spell's card: its saves, its level, and the parts that name it.
import { read } from "../foundry/lookup";
import { selectedCreatures } from "./creatures";
import type { Activity, Actor5e, Message5e } from "./documents";
import { sourcesOf } from "./messages";

export interface Save {
  ability: string;
  dc: number | null;
}

/** The saves that players are offered. From dnd5e 6 on, an activity can keep its save from them. */
export function savesOf(activity: Activity | undefined): Save[] {
  if (activity?.type !== "save" || read(activity, "save.visible") === false) return [];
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

interface CardWithActivity {
  getAssociatedActivity(options: { scaled: boolean }): { getRollData(): object } | undefined;
}

/** What dnd5e 6 adds to every save against an activity. Its formula reads the caster's numbers, not the saver's. */
function saveBonusOn(card: Message5e): string | undefined {
  const activity = (card as object as CardWithActivity).getAssociatedActivity({ scaled: true });
  const formula = String(read(activity, "save.bonus") ?? "");
  return activity && formula && Roll.replaceFormulaData(formula, { ...activity.getRollData() }, { missing: "0" });
}

/** Rolls a save as the system's own button on this card does. */
export async function rollSaveFrom(
  card: Message5e,
  actor: Actor5e,
  { ability, dc }: Save,
  event: Event,
): Promise<void> {
  const bonus = saveBonusOn(card);
  const config = { event, ability, target: dc ?? undefined, ...(bonus && { rolls: [{ parts: [bonus] }] }) };
  await actor.rollSavingThrow(config, {}, { data: sourcesOf(card) });
}

/** In dnd5e 6 the name and picture of the item head a save or check that was made from its card. */
export const itemHeaderOf = (card: HTMLElement): Element | null => card.querySelector(".chat-card .card-header");

/** The parts of a card outside its body that name the speaker and the item. */
export const headingsOf = (card: HTMLElement): Record<"sender" | "flavor", Element | null> => ({
  sender: card.querySelector(".message-sender"),
  flavor: card.querySelector(".flavor-text"),
});
