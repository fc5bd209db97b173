// How people attack beside a module that merges an item's rolls into its card.
import { dice, gm, NO_DIALOG, table } from "../support/table.js";

/** Uses an item, and lets the neighbour roll what follows. Returns the card. */
export async function use(seat, who, itemName, faces) {
  dice(...faces);
  const { message } = await seat.do(seat.activity(who, itemName).use({}, { ...NO_DIALOG }));
  await table.settle();
  return message;
}

/** The totals that the neighbour shows on a card. */
export function shown(seat, card) {
  const total = (kind) => seat.find(`:is(.rsr-section-${kind}, .midi-qol-${kind}-roll) .dice-total`, seat.card(card));
  const number = (kind) => (total(kind) ? Number.parseInt(total(kind).textContent) : undefined);
  return { attack: number("attack"), damage: number("damage") };
}

/** Applies a card's damage to a token by RSReforged's own button. */
export async function applyByButton(card, token) {
  await gm.select(token);
  await gm.click('.rsr-damage-buttons-xl [data-action="rsr-apply-damage"][data-multiplier="1"]', gm.card(card));
}
