// Every window of the module's: by keyboard, with labels, and readable in both themes.
import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

let table, gm, ben;
playAtTable((opened) => ({ gm, ben } = table = opened));
beforeAll(() => table.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));

const CONTROLS = ":is(button, input, select, textarea, summary, a[href], [data-hr-action]):not(:disabled)";

/** Calls the API, with the actor of that name if one is given. */
const call = (seat, method, name, options) =>
  seat.evaluate(
    async ([method, name, options]) =>
      void (await game.modules
        .get("house-rules-5e")
        .api[method](...(name ? [game.actors.getName(name), options] : []))),
    [method, name, options],
  );

async function press(seat, target, key = "Enter") {
  await seat.show();
  await (typeof target === "string" ? seat.locator(target).last() : target).press(key);
  await table.settle();
}

async function fromPicker(act) {
  await call(gm, "openPicker");
  await act();
  return gm;
}

async function fromSheet(entry) {
  const sheet = await ben.openSheet("Pim");
  // The system throws if a tooltip is dismissed while it loads.
  await table.page.mouse.move(0, 0);
  const button = sheet.locator(`.hr-sheet-bar [data-entry=${entry}]`);
  if (!(await button.isVisible())) await press(ben, sheet.locator(".hr-sheet-bar summary"));
  await press(ben, button);
  return ben;
}

/** Each opens one window, and resolves to the seat that shows it. */
const WINDOWS = {
  picker: () => fromPicker(() => {}),
  "picker, with the chart": () => fromPicker(() => press(gm, "[data-turn-to=damage]")),
  "picker, with the table's own sets": () => fromPicker(() => press(gm, "[data-turn-to=own-sets]")),
  "world check": () => fromPicker(() => press(gm, "[data-hr-action=check]")),
  import: () =>
    fromPicker(async () => {
      const rules = JSON.parse(await gm.evaluate(() => game.modules.get("house-rules-5e").api.exportRules()));
      const buffer = Buffer.from(JSON.stringify({ ...rules, sets: { ...rules.sets, club: false } }));
      await gm.locator("[type=file]").setInputFiles({ name: "rules.json", mimeType: "application/json", buffer });
      await gm.locator(".application.house-rules").nth(1).waitFor();
    }),
  handout: () => call(ben, "openHandout").then(() => ben),
  desk: () => call(gm, "openMarket").then(() => call(gm, "openDesk").then(() => gm)),
  inspiration: () => call(gm, "startSession").then(() => fromSheet("inspiration")),
  purchase: () => fromSheet("purchase"),
  help: () => fromSheet("help"),
  examiner: () => ben.click(ben.token("Goblin 1")).then(() => fromSheet("examine")),
  "bestiary, as the GM": async () => {
    await call(gm, "enterInBestiary", "Ogre", { analyzed: true, level: 4 });
    return call(gm, "openBestiary").then(() => gm);
  },
  "bestiary, as a player": () => fromSheet("bestiary"),
  rite: () => call(gm, "openRite", "Tamsin", { caster: "Oren" }).then(() => gm),
};

async function faultsIn(seat, element) {
  await seat.frame.evaluate(axe.source);
  return element.evaluate(async (root) => {
    const { violations } = await window.axe.run(root, { runOnly: ["wcag2a", "wcag2aa"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${any[0]?.message} ${html}`));
  });
}

/** The controls that Tab does not stop at, on its way from the first. */
async function missedByTab(content) {
  const controls = content.locator(CONTROLS).filter({ visible: true });
  const count = await controls.count();
  expect(count).toBeGreaterThan(0);
  await content.evaluate((root) => root.addEventListener("focusin", ({ target }) => (target.wasReached = true)));
  await controls.first().blur();
  await controls.first().focus();
  // Chromium stops at a box that scrolls, too.
  for (let presses = count + 3; presses > 0; presses--) await table.page.keyboard.press("Tab");
  return controls.evaluateAll((all) => {
    // The arrow keys move within a group of radio buttons.
    const sharesStop = (one, other) => one === other || (one.type === "radio" && one.name === other.name);
    const missed = all.filter((control) => !all.some((other) => other.wasReached && sharesStop(control, other)));
    return missed.map(({ outerHTML }) => outerHTML);
  });
}

/** The parts of a window that hide what they hold, and cannot be scrolled, once there is little room. */
function cutOffWhenShort(content) {
  return content.evaluate((root) => {
    root.parentElement.style.maxHeight = "130px";
    const isCutOff = (box) => box.scrollHeight > box.clientHeight + 1 && getComputedStyle(box).overflowY === "hidden";
    const isCrushed = (box) => box.scrollHeight > 60 && box.clientHeight < 40;
    const faulty = [root, ...root.querySelectorAll(":scope > *, .hr-scroll")].filter(
      (box) => isCutOff(box) || isCrushed(box),
    );
    return faulty.map(({ className }) => className);
  });
}

test.for(Object.keys(WINDOWS))("the window: %s", async (name) => {
  for (const seat of [gm, ben]) await seat.closeWindows();
  const seat = await WINDOWS[name]();
  await seat.show();
  const content = seat.locator(".application.house-rules .window-content").last();
  for (const theme of ["light", "dark"]) {
    await table.theme(theme);
    expect.soft(await faultsIn(seat, content), theme).toEqual([]);
  }
  expect(await missedByTab(content)).toEqual([]);
  expect(await cutOffWhenShort(content)).toEqual([]);
});

test("each of the desk's tabs, and a character's fields", async () => {
  await gm.closeWindows();
  await call(gm, "openDesk");
  const content = gm.locator("#house-rules-desk .window-content");
  await press(gm, "[data-hr-action=editCharacter]");
  for (const tab of await content.locator("[data-show]").all()) {
    await press(gm, tab);
    for (const theme of ["light", "dark"]) {
      await table.theme(theme);
      expect.soft(await faultsIn(gm, content), theme).toEqual([]);
    }
    expect(await missedByTab(content)).toEqual([]);
  }
});

test("a switch in the picker keeps the focus, so that a second press undoes the first", async () => {
  await gm.closeWindows();
  await call(gm, "openPicker");
  await press(gm, "[data-turn-to=attacks]");
  const isOn = () =>
    gm.evaluate(
      () =>
        game.modules
          .get("house-rules-5e")
          .api.rules()
          .find(({ id }) => id === "flanking").on,
    );
  await press(gm, "#house-rules-picker-flanking", "Space");
  await expect.poll(isOn).toBe(false);
  await expect.poll(() => gm.locator("[data-rule=flanking] :focus").count()).toBe(1);
  await table.page.keyboard.press("Space");
  await expect.poll(isOn).toBe(true);
});

test("Space presses a button of ours, and does not pause the game", async () => {
  await gm.closeWindows();
  await call(gm, "openPicker");
  await press(gm, "[data-hr-action=check]", "Space");
  await expect.poll(() => gm.locator(".application.house-rules").count()).toBe(2);
  expect(await gm.evaluate(() => game.paused)).toBe(false);
});

test("a click that takes the focus from a changed field is not lost to the redraw", async () => {
  await gm.closeWindows();
  await fromPicker(() => press(gm, "[data-turn-to=attacks]"));
  const bonus = gm.locator("#house-rules-picker-flanking-bonus");
  await bonus.fill("1d4");
  await gm.click("[data-turn-to=potions]", { delay: 400 });
  await expect.poll(() => gm.locator("[data-topic=potions]").isVisible()).toBe(true);
  await gm.click("[data-turn-to=attacks]");
  expect(await bonus.getAttribute("value")).toBe("1d4");
});

test("a total that is being typed on a card outlasts a redraw, and Enter sends it", async () => {
  await gm.closeWindows();
  await gm.evaluate(async () => void (await game.actors.getName("Pim").applyDamage(40)));
  const field = gm.locator(".chat-log [data-card=question] input").last();
  await field.pressSequentially("1");
  await gm.evaluate(async () => {
    const { messageId } = document.activeElement.closest("[data-message-id]").dataset;
    await ui.chat.updateMessage(game.messages.get(messageId));
  });
  await expect.poll(() => field.inputValue()).toBe("1");
  const card = gm.locator(
    `[data-message-id="${await field.evaluate((input) => input.closest("[data-message-id]").dataset.messageId)}"]`,
  );
  await table.page.keyboard.type("7");
  await table.page.keyboard.press("Enter");
  await expect.poll(() => textOf(card.locator(".hr-total"))).toBe("17");
});

test("the desk keeps its place when the world changes", async () => {
  await call(gm, "openDesk");
  await gm.evaluate(() => void foundry.applications.instances.get("house-rules-desk").setPosition({ height: 250 }));
  const scrolled = () => gm.locator("#house-rules-desk .hr-scroll").evaluate(({ scrollTop }) => scrollTop);
  await gm.locator("#house-rules-desk .hr-scroll").evaluate((box) => box.scrollTo(0, 150));
  await table.advance(60);
  expect(await scrolled()).toBe(150);
});

test("the sheet's bar is one row; no label is cut short, but for the badges of one who is dying", async () => {
  for (const [name, chip] of [
    ["Ilsa", "[data-entry]"],
    ["Pim", "button"],
  ]) {
    const seat = name === "Pim" ? ben : gm;
    await seat.closeWindows();
    const bar = (await seat.openSheet(name)).locator(".hr-sheet-bar");
    await table.page.mouse.move(0, 0);
    const tops = await bar.locator("> [data-entry]").evaluateAll((chips) => chips.map(({ offsetTop }) => offsetTop));
    expect([tops.length > 1, new Set(tops).size]).toEqual([true, 1]);
    const cut = await bar
      .locator(`> ${chip} > span`)
      .evaluateAll((labels) => labels.filter((label) => label.scrollWidth > label.clientWidth).length);
    expect(cut).toBe(0);
  }
});

test("with every set on, the handout prints on one page", async () => {
  await ben.closeWindows();
  await call(ben, "openHandout");
  await ben.click("[data-hr-action=print]");
  const sheet = await table.browser.newPage();
  await sheet.setContent(await ben.locator("#house-rules-print").getAttribute("srcdoc"));
  expect(await sheet.locator("p").count()).toBe(await ben.locator(".hr-entry").count());
  for (const format of ["A4", "Letter"])
    expect((await sheet.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await sheet.close();
});
