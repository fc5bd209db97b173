import type { Message5e } from "../../dnd5e/documents";
import { bodyOf, messageKindOf } from "../../dnd5e/messages";
import { bindActions, type Actions } from "../../foundry/actions";
import { repeatedTemplate } from "../../foundry/templates";
import { GameEvent } from "../events";

export interface CardButton {
  action: string;
  label: string;
  icon?: string;
  hint?: string;
  /** Set this for a toggle button. */
  pressed?: boolean;
  run?(event: Event): unknown;
}

const buttonsTemplate = repeatedTemplate("table/offers");
const rows = new WeakMap<HTMLElement, HTMLElement>();

/** Rules add buttons to any chat card here, including dnd5e's. A button without `run` is shown as a badge. */
export const cardButtons = new GameEvent<[message: Message5e, add: (button: CardButton) => void, card: HTMLElement]>(
  undefined,
  (message) => message.getAssociatedActor(),
  messageKindOf,
);

export function renderCardButtons(message: Message5e, card: HTMLElement): void {
  const buttons: CardButton[] = [];
  cardButtons.emit(message, (button) => buttons.push(button), card);
  if (!buttons.length) return;
  const actions: Actions = {};
  for (const { action, run } of buttons) actions[action] = (_button, event) => run?.(event);
  const view = buttons.map((button) => ({ ...button, isButton: !!button.run, isSwitch: button.pressed !== undefined }));
  const row = bindActions(buttonsTemplate({ offers: view }), actions);
  rows.set(card, row);
  bodyOf(card).append(row);
}

/** Removes buttons from a rendered card, which is much cheaper than re-rendering it. */
export function removeCardButtons(card: HTMLElement, actions: string[]): void {
  const row = rows.get(card);
  const removed = [...(row?.children ?? [])].filter((button) =>
    actions.includes(button.getAttribute("data-hr-action") ?? ""),
  );
  for (const element of removed.length === row?.childElementCount ? [row] : removed) element.remove();
}
