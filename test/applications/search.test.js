// The picker's one search, over rules, options, recipes and dnd5e's own settings.
import { expect, test } from "vitest";
import { FORM } from "../data-rules/support.js";
import { ana, gm, REAL, table } from "../support/table.js";
import { PICKER, result, search } from "./picker.js";

const parts = () => gm.all(`${PICKER} [data-words]`).filter((part) => !part.closest("[hidden]"));
const usePart = (text) =>
  gm.click(
    "button",
    parts().find((part) => gm.text(part).includes(text)),
  );
const overrides = () => JSON.parse(gm.api.exportRules()).rules;

test.each([
  ["crunchy crits", "critical-hits"],
  ["Brutal Criticals", "critical-hits"],
  ["gritty realism", "longer-rests"],
  ["popcorn", "initiative-slots"],
  ["bonus action potions", "potion-action"],
  ["potions as a bonus action", "potion-action"],
  ["yo-yo healing", "worn-down"],
  ["massive damage", "massive-damage"],
  ["system shock", "massive-damage"],
  ["healers kit", "healers-kit"],
  ["healing surges", "healing-surge"],
  ["the slow natural healing variant", "slow-healing"],
  ["injury", "lingering-injuries"],
  ["critical fumbles", "fumbles"],
  ["nat 20", "natural-results"],
  ["fall damage", "falling-damage"],
  ["hidden death saves", "secret-death-saves"],
  ["shot clock", "turn-timer"],
  ["full hit dice", "full-hit-dice"],
])("“%s” finds %s, among few others", async (query, id) => {
  const found = await search(query);
  expect(found).toContain(id);
  expect(found.length).toBeLessThan(9);
});

test("a variant is found by what GMs call it, and one click switches it on", async () => {
  await search("crunchy crits");
  expect(parts().map((part) => gm.text(part))).toEqual([expect.stringContaining("Roll plus maximum")]);
  await search("max plus one die");
  await usePart("Maximum plus one die");
  expect(ana.api.rules().find(({ id }) => id === "critical-hits")).toMatchObject({ on: true, variant: "max-plus-die" });
});

test("an option of a rule that is off is found, and is switched on with the variant that it needs", async () => {
  expect(await search("double the dice only")).toContain("critical-hits");
  await usePart("double the dice only");
  expect(overrides()).toEqual({ "critical-hits": { on: true, variant: "double-total", options: { diceOnly: true } } });
});

test("an option that is folded away is opened and gets the focus", async () => {
  await table.rules("resurrection");
  await search("most contributors");
  await usePart("Most contributors");
  const option = gm.get(`${PICKER} [data-option="contributors"]`);
  expect([option.closest("details").open, option.contains(gm.document.activeElement)]).toEqual([true, true]);
});

test("if nothing matches every word, it says so and shows what comes close", async () => {
  expect(await search("hidden stress")).toContain("stress");
  expect(gm.get(`${PICKER} .hr-no-match`).hidden).toBe(false);
});

test("a rule's own name does not list all of its options", async () => {
  expect([await search("flanking"), parts()]).toEqual([expect.arrayContaining(["flanking"]), []]);
});

test("dnd5e's own setting is named, but only in a search", async () => {
  expect(await search("gritty realism")).toContain("restVariant");
  expect(gm.text(`${PICKER} [data-topic="system"] h3`)).toBe("dnd5e has its own setting for this");
  expect(await search("")).not.toContain("restVariant");
});

test.runIf(REAL).each([
  ["gritty realism", "restVariant"],
  ["milestone", "levelingMode"],
  ["initiative ties", "initiativeDexTiebreaker"],
  ["hidden DC", "challengeVisibility"],
])("“%s” opens dnd5e's window that has %s", async (query, key) => {
  expect(await search(query)).toContain(key);
  await gm.click(`${result(key)} [data-hr-action="openSetting"]`);
  expect(gm.find(`.application [name="${key}"]`)).not.toBeNull();
});

test("if nothing is found, the form is offered with the words as the rule's name", async () => {
  expect(await search("weapon <b>breakage")).toEqual([]);
  await gm.click(`${PICKER} .hr-no-match:not([hidden]) button`);
  expect(gm.get(`${FORM} [data-path="name"]`).value).toBe("Weapon <b>breakage");
});

test("the rests are one grid, whose cells have labels and are stored", async () => {
  await table.rules("full-hit-dice");
  await search("rests");
  const grid = gm.get(`${PICKER} .hr-option-grid`);
  expect(gm.all("thead th", grid).map((cell) => gm.text(cell))).toEqual(["Short rest", "Long rest"]);
  expect(gm.all("td :is(input, select)[aria-label]", grid)).toHaveLength(14);
  await gm.fill('[data-option="longSlots"] select', "half", grid);
  expect(overrides()["full-hit-dice"].options).toEqual({ longSlots: "half" });
});
