import { read } from "../foundry/lookup";
import { selectedCreatures } from "./creatures";
import type { Activity, Actor5e, Message5e } from "./documents";
import { usageSourceData } from "./messages";

export interface Save {
  ability: string;
  dc: number | null;
}

/** Returns the saves that players are offered. From dnd5e 6 on, an activity can hide its save. */
export function savesOf(activity: Activity | undefined): Save[] {
  if (activity?.type !== "save" || read(activity, "save.visible") === false) return [];
  const dc = Number(read(activity, "save.dc.value")) || null;
  return [...(read(activity, "save.ability") as Iterable<string>)].map((ability) => ({ ability, dc }));
}

/** Rules out a weapon's roll from the message's own data, because finding its item is slow. */
export const mayBeFromSpell = (message: Message5e): boolean =>
  (read(message, "flags.dnd5e.item.type") ?? read(message, "system.item.type")) !== "weapon";

export const scalingOf = (message: object): number => Number(read(message, "system.scaling")) || 0;

/** Returns true if dnd5e's settings let this user see a card's DCs. */
export const showsDC = (message: Message5e): boolean => !!read(message, "shouldDisplayChallenge");

/** Returns the actors that dnd5e's own save buttons would roll for. */
export function savingActors(): Actor5e[] {
  const selected = selectedCreatures();
  return selected.length || !game.user.character ? selected : [game.user.character];
}

interface CardWithActivity {
  getAssociatedActivity(options: { scaled: boolean }): { getRollData(): object } | undefined;
}

/** dnd5e 6 can add a bonus to every save against an activity. Its formula uses the caster's roll data. */
function saveBonusOn(card: Message5e): string | undefined {
  const activity = (card as object as CardWithActivity).getAssociatedActivity({ scaled: true });
  const formula = String(read(activity, "save.bonus") ?? "");
  return activity && formula && Roll.replaceFormulaData(formula, { ...activity.getRollData() }, { missing: "0" });
}

/** Rolls a save in the same way as dnd5e's own button on this card. */
export async function rollSaveFrom(
  card: Message5e,
  actor: Actor5e,
  { ability, dc }: Save,
  event: Event,
): Promise<void> {
  const bonus = saveBonusOn(card);
  const config = { event, ability, target: dc ?? undefined, ...(bonus && { rolls: [{ parts: [bonus] }] }) };
  await actor.rollSavingThrow(config, {}, { data: usageSourceData(card) });
}

export const itemHeaderOf = (card: HTMLElement): Element | null => card.querySelector(".chat-card .card-header");

export const headingsOf = (card: HTMLElement): Record<"sender" | "flavor", Element | null> => ({
  sender: card.querySelector(".message-sender"),
  flavor: card.querySelector(".flavor-text"),
});
