// A rule of the table's own, from the form to another world: by clicks, and by keyboard alone.
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

const FORM = "#house-rules-form";
const PICKER = "#house-rules-picker";
const MOST_TABS = 250;

let table, gm, ben;
playAtTable((opened) => ({ gm, ben } = table = opened));

const openPicker = () => gm.evaluate(async () => void (await game.modules.get("house-rules-5e").api.openPicker()));
const ownRules = () =>
  gm.evaluate(() => JSON.parse(game.modules.get("house-rules-5e").api.exportRules()).ownRules ?? []);
/** Saving loads a script, which `settle` does not wait for. */
const formClosed = () => gm.locator(FORM).waitFor({ state: "detached" });
const forget = (id) => gm.evaluate((rule) => game.modules.get("house-rules-5e").api.deleteRule(rule), id);

/** Pim's total with a 10 on the die, and the notes on its card. */
async function shoot() {
  await ben.target("Ogre");
  const sheet = await ben.openSheet("Pim");
  await ben.click(sheet.locator("nav [data-tab=inventory]"));
  await table.dice(10);
  await ben.click(sheet.locator("[data-item-id] .item-name", { hasText: "Shortbow" }));
  await ben.click(".application button[autofocus]");
  await ben.closeWindows();
  await ben.target("Ogre");
  const card = ben.locator(".chat-log > .chat-message:has(.dice-total)").last();
  return [Number(await textOf(card.locator(".dice-total"))), await textOf(card.locator(".hr-note"))];
}

async function press(key) {
  await table.page.keyboard.press(key);
  await table.settle();
}

async function tabTo(selector) {
  for (let tabs = 0; tabs < MOST_TABS; tabs++) {
    if (await gm.frame.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    await table.page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${selector}`);
}

const activate = (selector) => tabTo(selector).then(() => press("Enter"));

async function exportAndImport(choose, id) {
  const download = table.page.waitForEvent("download");
  await choose(`${PICKER} [data-hr-action=export]`);
  const buffer = readFileSync(await (await download).path());
  await forget(id);
  expect(await ownRules()).toEqual([]);
  const chooser = table.page.waitForEvent("filechooser");
  await choose(`${PICKER} [data-hr-action=chooseFile]`);
  await (await chooser).setFiles({ buffer, name: "rules.json", mimeType: "application/json" });
  await gm.locator("[data-hr-action=apply]").waitFor();
  expect(await textOf(gm.locator(".application:has([data-hr-action=apply])"))).toContain(
    (await JSON.parse(buffer).ownRules)[0].name,
  );
  await choose("[data-hr-action=apply]");
  expect((await ownRules()).map((rule) => rule.id)).toEqual([id]);
}

test("by clicks: high ground is saved from the gallery, tried, played, exported and imported", async () => {
  await gm.evaluate(async () => void (await canvas.scene.tokens.getName("Pim").update({ elevation: 15 })));
  await gm.click(gm.token("Pim"));
  await gm.target("Ogre");
  await openPicker();
  await gm.click(`${PICKER} [data-button=write]`);
  await gm.click(`${FORM} [data-recipe=high-ground]`);
  await gm.locator(`${FORM} [data-hr-action=tryWith]`).selectOption({ label: "Shortbow" });
  await table.settle();
  expect(await textOf(gm.locator(".hr-verdict"))).toBe("It would happen: add 2 to the roll.");

  await gm.frame.evaluate(axe.source);
  const faults = await gm.frame.evaluate(
    async (form) => (await window.axe.run(form, { runOnly: ["wcag2a", "wcag2aa"] })).violations.map(({ id }) => id),
    FORM,
  );
  expect(faults).toEqual([]);

  await gm.click(`${FORM} [data-hr-action=save]`);
  await formClosed();
  await exportAndImport((selector) => gm.click(selector), "world.high-ground");
  expect(await shoot()).toEqual([18, "High ground +2: Shots from 10 feet above have +2."]);
  await forget("world.high-ground");
  await gm.closeWindows();
});

test("by keyboard: a rule is built from nothing, tried, played, exported and imported", async () => {
  await gm.show();
  await gm.closeWindows();
  await openPicker();
  await gm.locator(`${PICKER} input`).first().focus();
  await activate(`${PICKER} [data-button=write]`);
  await activate(`${FORM} [data-hr-action=blank]`);
  await tabTo(`${FORM} [data-path=name]`);
  await table.page.keyboard.type("Lofty");
  await tabTo(`${FORM} .hr-adder[data-list=if] select`);
  await table.page.keyboard.type("The height");
  await activate(`${FORM} [data-hr-action=addCondition]`);
  await tabTo(`${FORM} [data-condition="0"] [data-as]`);
  await press("ControlOrMeta+a");
  await table.page.keyboard.type("15");
  await activate(`${FORM} .hr-adder[data-list=then] button`);
  expect(await textOf(gm.locator(".hr-trial li"))).toBe(
    "Met: the height above the target, in feet, is at least 15 (found: 15)",
  );

  await activate(`${FORM} [data-hr-action=save]`);
  await formClosed();
  await exportAndImport(activate, "world.lofty");
  expect(await shoot()).toEqual([18, "Lofty +2: the height above the target, in feet, is at least 15"]);
});

test("by clicks: a limited button with a price is written, pressed by its player, spent, and undone", async () => {
  const pick = async (selector, value) => {
    await gm.locator(`${FORM} ${selector}`).selectOption(value);
    await table.settle();
  };
  const addEffect = async (id) => {
    await pick(".hr-adder[data-list=then] select", id);
    await gm.click(`${FORM} .hr-adder[data-list=then] button`);
  };
  const type = async (path, text) => {
    await gm.locator(`${FORM} [data-path="${path}"]`).fill(text);
    await table.settle();
  };
  const ogreHitPoints = () => gm.evaluate(() => canvas.scene.tokens.getName("Ogre").actor.system.attributes.hp.value);
  await gm.show();
  await gm.closeWindows();
  await openPicker();
  await gm.click(`${PICKER} [data-button=write]`);
  await gm.click(`${FORM} [data-hr-action=blank]`);
  await type("name", "Desperate strike");
  await pick("[data-hr-action=when]", "sheet-button");
  await pick("[data-hr-action=often]", "once");
  await pick('[data-path="limit.per"]', "short-rest");
  await addEffect("damage");
  await type("then.0.formula", "2 * @prof");
  await pick('[data-path="then.0.who"]', "target");
  await addEffect("exhaustion");
  await type("then.1.levels", "9");
  expect(await textOf(gm.locator(".hr-field-fault"))).toBe("Enter a whole number from -6 to 6.");
  await type("then.1.levels", "1");
  await gm.click(`${FORM} [data-hr-action=save]`);
  await formClosed();
  await gm.closeWindows();

  const before = await ogreHitPoints();
  await ben.target("Ogre");
  const button = (await ben.openSheet("Pim")).locator('.hr-sheet-bar > [data-entry="world.desperate-strike"]');
  await ben.click(button);
  expect([await ogreHitPoints(), await textOf(button)]).toEqual([
    before - 6,
    "Desperate strike (back after a short rest)",
  ]);
  await gm.click(gm.locator(".chat-log [data-hr-action=undo]").last());
  expect([await ogreHitPoints(), await textOf(button)]).toEqual([before, "Desperate strike"]);
});
