// Ticked sets that differ in an option of a rule.
import { beforeEach, expect, test } from "vitest";
import { ana, gm, table } from "../support/table.js";
import { openPage } from "./picker.js";

const MODULE = "house-rules-5e";
const row = (id) => gm.get(`#house-rules-picker .hr-rule[data-rule="${id}"]`);
const field = (id, key) => gm.get(`[data-option="${key}"] input`, row(id));
const bonus = () => field("flanking", "bonus").value;
const tick = (set, on = true) => gm.fill(`[data-set="${set}"] input`, on);
const clashes = () => gm.all(".hr-clash").map(({ dataset }) => [dataset.rule, dataset.clashOption].join(" ").trim());
const clash = (key) => gm.get(`.hr-clash[data-clash-option="${key}"]`);
const sides = (key) => gm.all("label", clash(key)).map((label) => gm.text(label));
const overrides = () => JSON.parse(ana.api.exportRules()).rules;

const withOwnSet = (rules) =>
  gm.do(
    gm.game.settings.set(MODULE, "ownRules", {
      version: 2,
      rules: [],
      sets: [{ id: "world.ours", name: "Ours", rules }],
    }),
  );

beforeEach(() => openPage("on"));

test("Common and Club clash in two options and one variant, and a pick lasts as long as the clash", async () => {
  await tick("common");
  await tick("club");
  expect(clashes()).toEqual(["flanking bonus", "potion-action", "maximum-potions onlyAsAction"]);
  expect([sides("bonus"), sides("onlyAsAction")]).toEqual([
    ["Empty (Club)", "2 (Common house rules)"],
    ["No (Club)", "Yes (Common house rules)"],
  ]);
  expect([gm.text(clash("bonus")), bonus()]).toEqual([expect.stringContaining("Until you choose: Empty."), ""]);

  await gm.click('[value="2"]', clash("bonus"));
  await gm.click('[value="true"]', clash("onlyAsAction"));
  await gm.do(gm.api.importRules(gm.api.exportRules()));
  expect([bonus(), field("maximum-potions", "onlyAsAction").checked]).toEqual(["2", true]);
  expect([gm.text(clash("bonus")).includes("Until you choose"), gm.find(".hr-departs")]).toEqual([false, null]);

  await gm.fill(field("flanking", "corners"), false);
  await gm.click('[data-hr-action="reset"]', row("flanking"));
  expect([bonus(), field("flanking", "corners").checked]).toEqual(["2", true]);
  await tick("common", false);
  expect([bonus(), clashes()]).toEqual(["", []]);
});

test("a value that the GM typed or picked stays when another set is ticked, though it was the sets' value", async () => {
  await tick("common");
  await gm.fill(field("flanking", "bonus"), "3");
  await gm.fill(field("flanking", "bonus"), "2");
  await gm.fill('[data-hr-action="variant"]', "action-only", row("potion-action"));
  await gm.fill('[data-hr-action="variant"]', "any-bonus", row("potion-action"));
  await tick("club");
  expect([bonus(), ana.api.rules().find(({ id }) => id === "potion-action").variant]).toEqual(["2", "any-bonus"]);
  expect(gm.text(".hr-clashes").match(/Until you choose/g)).toHaveLength(1);
});

test("a value that is typed over itself is stored, though a browser reports no change", async () => {
  await tick("common");
  for (const type of ["input", "focusout"])
    field("flanking", "bonus").dispatchEvent(new gm.scope.Event(type, { bubbles: true }));
  await table.settle();
  expect(overrides()).toEqual({ flanking: { options: { bonus: "2" } } });
});

test("the GM's own set clashes too, but not where the other set makes no use of the option", async () => {
  await withOwnSet({
    flanking: { options: { bonus: "1d4", perAlly: true } },
    "critical-hits": { variant: "double-total", options: { diceOnly: true } },
  });
  await tick("club");
  await tick("world.ours");
  expect(clashes()).toEqual(["critical-hits", "flanking bonus"]);
  await gm.click('[value="1d4"]', clash("bonus"));
  await gm.click('.hr-clash [value="double-total"]');
  expect([bonus(), field("flanking", "perAlly").checked, field("critical-hits", "diceOnly").checked]).toEqual([
    "1d4",
    true,
    true,
  ]);
  expect(clashes()).toEqual(["critical-hits", "flanking bonus"]);
  await tick("common");
  expect(sides("bonus")).toEqual(["Empty (Club)", "2 (Common house rules)", "1d4 (Ours)"]);
});

test("stored choices give the values that they always gave, and what a set loses by them is shown", async () => {
  await withOwnSet({
    flanking: { options: { bonus: "+2", perAlly: true } },
    "critical-hits": { variant: "roll-plus-max", options: { extrasToo: true } },
  });
  const rules = { flanking: { options: { bonus: "3" } }, "critical-hits": { variant: "double-total" } };
  await gm.do(gm.game.settings.set(MODULE, "overrides", { version: 1, rules, sets: { "world.ours": true } }));
  await tick("common");
  expect([bonus(), field("flanking", "perAlly").checked, field("critical-hits", "extrasToo").checked]).toEqual([
    "3",
    false,
    false,
  ]);
  expect(clashes()).toEqual(["critical-hits extrasToo", "flanking perAlly"]);
});

test("a set that is ticked in Foundry's settings opens the picker if it brings a clash", async () => {
  async function tickInSettings(set) {
    await gm.do(gm.game.settings.sheet.render({ force: true }));
    await gm.fill(`[name="${MODULE}.${set}"]`, true);
    await gm.click('#settings-config button[type="submit"]');
  }
  await gm.click('#house-rules-picker [data-action="close"]');
  await tickInSettings("common");
  expect(gm.find("#house-rules-picker")).toBeNull();
  await tickInSettings("club");
  expect(clashes()).toContain("flanking bonus");
});
