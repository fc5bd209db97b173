// The row of buttons that rules add to any card, the system's own included.
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf, messageKindOf } from "../../dnd5e/messages";
import { bindActions, type Actions } from "../../foundry/actions";
import { repeatedTemplate } from "../../foundry/templates";
import { GameEvent } from "../events";

export interface CardButton {
  /** For `data-hr-action`. */
  action: string;
  label: string;
  /** A Font Awesome name, such as "fa-star". */
  icon?: string;
  hint?: string;
  /** For a switch: whether it is on. */
  pressed?: boolean;
  /** Without it the offer is only a badge. */
  run?(event: Event): unknown;
}

const offersTemplate = repeatedTemplate("table/offers");
const rows = new WeakMap<HTMLElement, HTMLElement>();

/** A card is being drawn for this user, who may see all of it. */
export const cardButtons = new GameEvent<[message: Message5e, add: (offer: CardButton) => void, card: HTMLElement]>(
  undefined,
  (message) => message.getAssociatedActor(),
  messageKindOf,
);

export function renderCardButtons(message: Message5e, card: HTMLElement): void {
  const offers: CardButton[] = [];
  cardButtons.emit(message, (offer) => offers.push(offer), card);
  if (!offers.length) return;
  const actions: Actions = {};
  for (const { action, run } of offers) actions[action] = (_button, event) => run?.(event);
  const view = offers.map((offer) => ({ ...offer, isButton: !!offer.run, isSwitch: offer.pressed !== undefined }));
  const row = bindActions(offersTemplate({ offers: view }), actions);
  rows.set(card, row);
  bodyOf(card).append(row);
}

/** Takes some offers off a card that is in the chat, which costs far less than drawing it again. */
export function removeCardButtons(card: HTMLElement, actions: string[]): void {
  const row = rows.get(card);
  const withdrawn = [...(row?.children ?? [])].filter((offer) =>
    actions.includes(offer.getAttribute("data-hr-action") ?? ""),
  );
  for (const element of withdrawn.length === row?.childElementCount ? [row] : withdrawn) element.remove();
}
