// The practice table's own controls.
import { expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

let table, gm, ana;
playAtTable((opened) => ({ gm, ana } = table = opened));

const squareOf = (seat, name) =>
  seat.evaluate((token) => ["x", "y"].map((axis) => canvas.scene.tokens.getName(token)[axis] / 100), name);

test("it says that it is not Foundry, and starts only the GM's client", async () => {
  expect(await textOf(table.page.locator("#brand"))).toContain("This is not Foundry");
  expect(await table.page.locator("iframe").count()).toBe(1);
});

test("selected tokens move together, and a player moves only their own", async () => {
  await gm.click(gm.token("Goblin 1"));
  await gm.click(gm.token("Goblin 2"), { modifiers: ["Shift"] });
  await gm.drag("Goblin 1", [0, -1]);
  await ana.drag("Goblin 2", [1, 0]);
  expect(await squareOf(ana, "Goblin 1")).toEqual([6, 4]);
  expect(await squareOf(ana, "Goblin 2")).toEqual([6, 6]);
});

test("the HUD raises a token, gives it a status and hides it", async () => {
  await gm.click(gm.token("Hexer"), { button: "right" });
  await gm.fill(gm.frame.getByLabel("Elevation"), "15");
  await gm.click("#token-hud [data-action=togglePalette]");
  await gm.click("#token-hud [data-status-id=prone]");
  expect(await textOf(ana.token("Hexer").locator(".elevation"))).toBe("+15 ft");
  expect(await ana.token("Hexer").getByAltText("Prone").count()).toBe(1);
  await gm.click(gm.frame.getByLabel("Hide", { exact: true }));
  expect(await ana.token("Hexer").count()).toBe(0);
});

test("the ruler measures", async () => {
  await ana.click("#scene-controls [data-tool=ruler]");
  await ana.drag("Yara", [4, 0]);
  expect(await textOf(ana.locator(".ruler-label"))).toBe("20 ft");
});

test("a chosen face that is too high counts as the die's highest", async () => {
  await table.dice(20, 2);
  await ana.fill("#chat-message", "/r 2d6");
  await ana.locator("#chat-message").press("Enter");
  await expect.poll(() => textOf(gm.locator(".chat-log .dice-total"))).toBe("8");
});

test("New fight takes the GM's selected tokens", async () => {
  await gm.click(gm.token("Ogre"));
  await gm.click(gm.token("Yara"), { modifiers: ["Shift"] });
  await table.page.locator("#new-fight").click();
  await expect.poll(() => ana.locator("#combat .combatant .name").allTextContents()).toEqual(["Ogre", "Yara"]);
});

test("a box selects the tokens in it", async () => {
  await gm.show();
  const { mouse } = table.page;
  const [from, to] = [await gm.token("Yara").boundingBox(), await gm.token("Oren").boundingBox()];
  await mouse.move(from.x - 5, from.y - 5);
  await mouse.down();
  await mouse.move(to.x + to.width, to.y + to.height, { steps: 3 });
  await mouse.up();
  await expect.poll(() => gm.locator(".token.controlled .nameplate").allTextContents()).toEqual(["Oren", "Yara"]);
});

test("a window is dragged by its header and closed by Escape", async () => {
  await gm.click("#shelf [data-open=actors]");
  const { mouse, keyboard } = table.page;
  const list = gm.locator("#actor-list");
  const { x, y } = await list.boundingBox();
  await mouse.move(x + 100, y + 15);
  await mouse.down();
  await mouse.move(x + 300, y + 35, { steps: 3 });
  await mouse.up();
  expect(await list.boundingBox()).toMatchObject({ x: x + 200, y: y + 20 });
  await keyboard.press("Escape");
  await expect.poll(() => list.count()).toBe(0);
});

test("with every set on, the sheets and the module's windows open", async () => {
  await table.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } });
  for (const tool of ["Handout", "Desk", "Bestiary"]) {
    await gm.click(`#scene-controls [data-tool=houseRules${tool}]`);
    await expect.poll(() => gm.locator(".application.house-rules").count()).toBe(1);
    await gm.closeWindows();
  }
  for (const name of ["Ilsa", "Pim", "Oren", "Yara", "Hexer"]) {
    expect(await textOf(await gm.openSheet(name))).toContain(name);
    await gm.closeWindows();
  }
});

test("the theme reaches every user", async () => {
  await table.page.locator("#theme").click();
  for (const seat of [gm, ana]) expect(await seat.locator("body.theme-light").count()).toBe(1);
});

test("the game and its clock outlive a reload, until it is started afresh", async () => {
  const clock = () => textOf(table.page.locator("#time"));
  await table.page.locator("#advance").selectOption("8 hours");
  await expect.poll(clock).toBe("Day 1, 17:00");
  await table.page.reload();
  await table.ready();
  expect([await clock(), await squareOf(gm, "Goblin 1")]).toEqual(["Day 1, 17:00", [6, 4]]);

  table.page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([table.page.waitForEvent("load"), table.page.locator("#afresh").click()]);
  await table.ready();
  expect([await clock(), await squareOf(gm, "Goblin 1")]).toEqual(["Day 1, 09:00", [6, 5]]);
});
