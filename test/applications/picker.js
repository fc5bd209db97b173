// Finding and adding rules in the picker, as a GM does.
import { gm } from "../support/table.js";

export const PICKER = "#house-rules-picker";
export const result = (id) => `${PICKER} [data-result="${id}"]`;

export const turnTo = (page, seat = gm) => seat.click(`${PICKER} [data-turn-to="${page}"]`);

export async function openPage(page, seat = gm) {
  await seat.do(seat.api.openPicker());
  await turnTo(page, seat);
}

/** Searches, and returns the ids of the rules, recipes and settings that are shown. */
export async function search(query) {
  await gm.do(gm.api.openPicker());
  await gm.fill(`${PICKER} input[type="search"]`, query);
  return gm
    .all(`${PICKER} [data-topic] :is([data-rule], [data-result])`)
    .filter((entry) => !entry.closest("[hidden]"))
    .map(({ dataset }) => dataset.rule ?? dataset.result);
}

/** A search without a word lists every rule and recipe. */
export const listAll = () => search("*");

export async function addRecipe(id, numbers = {}) {
  await openPage("recipes");
  for (const [key, value] of Object.entries(numbers)) await gm.fill(`${result(id)} [data-number="${key}"]`, value);
  await gm.click(`${result(id)} [data-hr-action="addRecipe"]`);
  await gm.click(`${PICKER} [data-action="close"]`);
}
