// Eight rules of different kinds, each written in the form by clicks on a small screen, and then played by a player.
import axe from "axe-core";
import { afterEach, expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

const FORM = "#house-rules-form";
const SCREEN = { width: 1366, height: 768 };
let table, gm, ana;
playAtTable((opened) => ({ gm, ana } = table = opened), SCREEN);

afterEach(async () => {
  await gm.evaluate(async () => {
    const { api } = game.modules.get("house-rules-5e");
    for (const { id } of JSON.parse(api.exportRules()).ownRules ?? []) await api.deleteRule(id);
    await game.actors.getName("Ilsa").longRest({ dialog: false, chat: false });
  });
  for (const seat of [gm, ana]) await seat.closeWindows();
});

/** With SCREENSHOTS set to a folder, the tests leave a picture of each form and of each rule in play. */
const picture = (seat, name) => process.env.SCREENSHOTS && seat.screenshot(`${process.env.SCREENSHOTS}/${name}.png`);

const field = (selector) => gm.locator(`${FORM} ${selector}`).last();
const at = (path) => `[data-path="${path}"]`;
const adder = (list) => `.hr-adder[data-list="${list}"]`;

async function pick(selector, value) {
  await field(selector).selectOption(value);
  await table.settle();
}

async function type(selector, text) {
  await field(selector).fill(text);
  await table.settle();
}

async function add(list, id) {
  await pick(`${adder(list)} select`, id);
  await gm.click(field(`${adder(list)} button`));
}

async function begin(name, trigger) {
  await gm.show();
  await gm.evaluate(async () => void (await game.modules.get("house-rules-5e").api.openPicker()));
  await gm.click("#house-rules-picker [data-button=write]");
  // A test that has failed leaves its draft in the form.
  if (await field("[data-hr-action=back]").isVisible()) await gm.click(field("[data-hr-action=back]"));
  await gm.click(`${FORM} [data-hr-action=blank]`);
  await type(at("name"), name);
  await pick("[data-hr-action=when]", trigger);
}

/** Also checks that the form fits the screen, and that axe-core finds no fault in it. */
async function save(name) {
  const { x, y, width, height } = await gm.locator(FORM).boundingBox();
  const overflow = await field(".hr-rule-editor").evaluate((editor) => editor.scrollWidth - editor.clientWidth);
  expect([x + width <= SCREEN.width, y + height <= SCREEN.height, overflow]).toEqual([true, true, 0]);
  await gm.frame.evaluate(axe.source);
  const faults = await gm.frame.evaluate(
    async (form) => (await window.axe.run(form, { runOnly: ["wcag2a", "wcag2aa"] })).violations.map(({ id }) => id),
    FORM,
  );
  expect(faults).toEqual([]);
  await picture(gm, `${name}-form`);
  await gm.click(`${FORM} [data-hr-action=save]`);
  await gm.locator(FORM).waitFor({ state: "detached", timeout: 20_000 });
  await gm.closeWindows();
}

const attributesOf = (name) =>
  gm.evaluate((token) => {
    const { hp, hd } = canvas.scene.tokens.getName(token).actor.system.attributes;
    return { hp: hp.value, max: hp.max, hitDice: hd.value };
  }, name);

const lastRoll = (seat = ana) => seat.locator(".chat-log > .chat-message:has(.dice-total)").last();
const lastTotal = async () => Number(await textOf(lastRoll().locator(".dice-total")));
const confirmRoll = () => ana.click(".roll-configuration button[autofocus]");

async function useItem(name) {
  const sheet = await ana.openSheet("Ilsa");
  await ana.click(sheet.locator("nav [data-tab=inventory]"));
  await ana.click(sheet.locator("[data-item-id] .item-name", { hasText: name }).first());
}

/** Ilsa attacks with +7, and the sheet is closed afterwards. */
async function attack(target, face, inDialog) {
  const isTargeted = await ana.evaluate((name) => [...game.user.targets].some((token) => token.name === name), target);
  await ana.closeWindows();
  if (!isTargeted) await ana.target(target);
  await table.dice(face);
  await useItem("Longsword");
  await inDialog?.();
  await confirmRoll();
  await ana.closeWindows();
}

/** Ilsa's player types the damage into her token's HUD. */
async function typeDamage(amount) {
  await ana.show();
  await ana.click(ana.token("Ilsa"), { button: "right" });
  await ana.fill(ana.frame.getByLabel("Hit points"), `-${amount}`);
}

async function answer(face) {
  await table.dice(face);
  await ana.click('.chat-log [data-card="question"] [data-hr-action=roll]');
  await confirmRoll();
}

test("damage that is about to be taken: a hit that equals the AC deals half", async () => {
  await begin("Glancing blows", "before-taking-damage");
  await type(`${adder("if")} .hr-filter`, "minus dc");
  await gm.click(field(`${adder("if")} button`));
  await pick('[data-condition="0"] [data-hr-action=compare]', "exact");
  await type('[data-condition="0"] [data-as]', "0");
  await add("then", "change-damage");
  await save("glancing");

  const before = await attributesOf("Ogre");
  await attack("Ogre", 4);
  await table.dice(6);
  await ana.click('.chat-log [data-action="rollDamage"]');
  await confirmRoll();
  await gm.click(gm.token("Ogre"));
  await gm.click(lastRoll(gm).locator(".apply-damage"));
  await picture(gm, "glancing-gm");
  expect((await attributesOf("Ogre")).hp).toBe(before.hp - 5);
  await gm.click(".chat-log [data-hr-action=undo]");
  expect((await attributesOf("Ogre")).hp).toBe(before.hp - 10);
});

test("damage that was taken, with a formula in a condition: half of the maximum asks for a save", async () => {
  await begin("Shock", "takes-damage");
  await add("if", "damage.amount");
  await type('[data-condition="0"] [data-as]', "0.5 * ");
  await pick('[data-condition="0"] .hr-insert', "self.maxHitPoints");
  await add("then", "ask");
  await type(at("then.0.dc"), "15");
  await add("then.0.fail", "status");
  await pick(at("then.0.fail.0.status"), "stunned");
  await save("shock");

  await typeDamage(22);
  await ana.closeWindows();
  await answer(2);
  await picture(ana, "shock-player");
  expect(await ana.evaluate(() => game.user.character.statuses.has("stunned"))).toBe(true);
  await gm.click(".chat-log [data-hr-action=undo]");
  expect(await ana.evaluate(() => game.user.character.statuses.has("stunned"))).toBe(false);
});

test("a changed result, with several triggers and either of two conditions: a 19 or a 20 succeeds", async () => {
  await begin("Lucky", "after-save");
  await gm.click(`${FORM} [data-hr-action=addTrigger]`);
  await pick("select[data-hr-action=otherWhen]", "after-check");
  for (const [index, face] of ["19", "20"].entries()) {
    await add("if", "roll.natural");
    await pick(`[data-condition="${index}"] [data-hr-action=compare]`, "exact");
    await type(`[data-condition="${index}"] [data-as]`, face);
  }
  await pick("[data-hr-action=needsAny]", "any");
  await add("then", "succeed");
  await save("lucky");

  await table.dice(19);
  await ana.evaluate(() => void game.user.character.rollSkill({ skill: "arc", target: 30 }));
  await confirmRoll();
  await picture(ana, "lucky-player");
  expect(await gm.evaluate(() => game.messages.contents.findLast(({ isRoll }) => isRoll).rolls[0].isSuccess)).toBe(
    true,
  );
  // The miniature does not colour a total.
  if (table.real) expect(await lastRoll(gm).locator(".dice-total.success").count()).toBe(1);
  expect(await lastTotal()).toBeLessThan(30);
});

test("an optional bonus with a cost: a hit die adds 1d4 to an attack", async () => {
  await begin("Extra effort", "before-attack");
  await gm.click(field(at("optional")));
  await add("then", "bonus");
  await type(at("then.0.formula"), "1d4");
  await add("then", "hit-dice");
  await save("effort");

  await attack("Ogre", "10 3", async () => {
    await ana.click(ana.locator(".roll-configuration label", { hasText: "Extra effort" }));
    await picture(ana, "effort-player");
  });
  expect([await lastTotal(), (await attributesOf("Ilsa")).hitDice]).toEqual([20, 4]);
});

test("a counter: damage raises stress, which shows on the sheet and can be changed there", async () => {
  await begin("Stress", "takes-damage");
  await gm.click(field("[data-fold=declared] summary"));
  await type(`${adder("counters")} input`, "Stress");
  await gm.click(field(`${adder("counters")} button`));
  await type(at("counters.0.max"), "6");
  await add("then", "counter");
  await type(at("then.0.formula"), "2");
  await save("stress");

  await typeDamage(3);
  const counter = (await ana.openSheet("Ilsa")).locator('.hr-sheet-bar > [data-entry="counter-stress"]');
  expect(await counter.locator("input").inputValue()).toBe("2");
  await ana.click(counter.locator('[data-step="-1"]'));
  await picture(ana, "stress-player");
  await gm.evaluate(async () => void (await game.modules.get("house-rules-5e").api.openDesk()));
  await picture(gm, "stress-gm");
  expect(
    await gm.evaluate(() => game.modules.get("house-rules-5e").api.counter(game.actors.getName("Ilsa"), "stress")),
  ).toBe(1);
});

test("a button that asks for a number: a fall deals 1d6 for each 10 feet", async () => {
  await begin("Fall", "sheet-button");
  await pick("[data-hr-action=choiceType]", "number");
  await type(at("choice.label"), "How many feet?");
  await add("then", "damage");
  await type(at("then.0.formula"), "(floor(");
  await pick(`${at("then.0.formula")} ~ .hr-insert`, "choice.value");
  await field(at("then.0.formula")).press("End");
  await table.page.keyboard.type(" / 10))d6");
  await table.settle();
  await save("fall");

  await ana.click((await ana.openSheet("Ilsa")).locator('.hr-sheet-bar > [data-entry="world.fall"]'));
  await table.dice(4, 5, 6);
  await ana.fill('dialog [name="choice"]', "35");
  await picture(ana, "fall-player");
  await ana.click('dialog [data-action="ok"]');
  const { hp, max } = await attributesOf("Ilsa");
  expect(hp).toBe(max - 15);
});

test("who is near: a natural 1 lets the enemies in reach attack", async () => {
  await begin("Opening", "after-attack");
  await add("if", "roll.natural");
  await pick('[data-condition="0"] [data-hr-action=compare]', "exact");
  await type('[data-condition="0"] [data-as]', "1");
  await type(`${adder("then")} .hr-filter`, "offer");
  await gm.click(field(`${adder("then")} button`));
  await save("opening");

  await attack("Goblin 1", 1);
  await picture(gm, "opening-gm");
  await picture(ana, "opening-player");
  const offers = gm.locator(".chat-log .hr-offer");
  expect([await offers.count(), await textOf(offers)]).toEqual([1, expect.stringContaining("Goblin 1")]);
});

test("a new trigger with a new fact: no short rest in heavy armor", async () => {
  await begin("Armor off", "before-rest");
  await add("if", "self.armor");
  await pick('[data-condition="0"] [data-as]', "heavy");
  await add("then", "refuse");
  await type(at("then.0.reason"), "Take your armor off first.");
  await save("armor");

  const sheet = await ana.openSheet("Ilsa");
  await ana.click(sheet.locator('[data-action="rest"][data-type="short"]'));
  await picture(ana, "armor-player");
  expect(await textOf(ana.locator("#notifications"))).toContain("Take your armor off first.");
  expect(await ana.locator(".application.rest").count()).toBe(0);
});
