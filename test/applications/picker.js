// Finding and adding rules in the picker, as a GM does.
import { gm } from "../support/table.js";

export const PICKER = "#house-rules-picker";
export const result = (id) => `${PICKER} [data-result="${id}"]`;

/** Searches, and returns the ids of the rules, recipes and settings that are shown. */
export async function search(query) {
  await gm.do(gm.api.openPicker());
  await gm.fill(`${PICKER} input[type="search"]`, query);
  return gm
    .all(`${PICKER} [data-topic] :is([data-rule], [data-result])`)
    .filter((entry) => !entry.closest("[hidden], .hr-away"))
    .map(({ dataset }) => dataset.rule ?? dataset.result);
}

export async function addRecipe(id, numbers = {}) {
  await gm.do(gm.api.openPicker());
  for (const [key, value] of Object.entries(numbers)) await gm.fill(`${result(id)} [data-number="${key}"]`, value);
  await gm.click(`${result(id)} [data-hr-action="addRecipe"]`);
  await gm.click(`${PICKER} [data-action="close"]`);
}
