// Using the rule form as a GM does.
import { openPage } from "../applications/picker.js";
import { gm } from "../support/table.js";
import { FORM } from "../data-rules/support.js";

export const click = (action) => gm.click(`${FORM} [data-hr-action="${action}"]`);
export const fill = (selector, value) => gm.fill(`${FORM} ${selector}`, value);
export const offered = (list) => gm.all(`${FORM} .hr-adder[data-list="${list}"] option`).map(({ value }) => value);
export const texts = (selector) => gm.all(`${FORM} ${selector}`).map((element) => gm.text(element));
export const ownRules = () => JSON.parse(gm.api.exportRules()).ownRules;

export async function add(list, id) {
  await fill(`.hr-adder[data-list="${list}"] select`, id);
  await gm.click(`${FORM} .hr-adder[data-list="${list}"] button`);
}

export async function editSaved(id) {
  await openPage("own");
  await gm.click(`[data-rule="${id}"] [data-button="edit"]`);
}
