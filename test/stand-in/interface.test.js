// The stand-in's panels, menus, tables and manual dice.
import { expect, onTestFinished, test } from "vitest";
import { ana, ben, dice, gm, table } from "../support/table.js";

function listen({ Hooks }, hook, listener) {
  const id = Hooks.on(hook, listener);
  onTestFinished(() => Hooks.off(hook, id));
}

test("the player list follows who is online", async () => {
  await ben.join();
  expect(ana.all("#players-active [data-user-id]").map((row) => row.dataset.userId)).toEqual([gm.id, ana.id, ben.id]);
});

test("a scene control appears after a reset", async () => {
  let clicks = 0;
  const tool = { name: "mine", order: 9, button: true, onChange: () => clicks++ };
  listen(gm, "getSceneControlButtons", (controls) => (controls.tokens.tools.mine = tool));
  await gm.ui.controls.render();
  expect(gm.find("[data-tool=mine]")).toBeNull();
  await gm.ui.controls.render({ reset: true });
  await gm.click("[data-tool=mine]");
  expect(clicks).toBe(1);
});

test("a sheet's header menu takes entries from a hook, and the token HUD toggles a status", async () => {
  let clicks = 0;
  listen(gm, "getHeaderControlsActorSheetV2", (app, controls) =>
    controls.push({ label: "Mine", onClick: () => clicks++ }),
  );
  const token = await table.place({ name: "Goblin", type: "npc" });
  await gm.click("[data-action=toggleControls]", await gm.openSheet(token));
  await gm.click(gm.all("#context-menu .context-item").find((item) => item.textContent === "Mine"));
  expect([clicks, gm.find("#context-menu")]).toEqual([1, null]);

  await gm.do(gm.canvas.hud.token.bind(token.object));
  await gm.click("#token-hud [data-status-id=prone]");
  expect(gm.find("#token-hud .active[data-status-id=prone]")).not.toBeNull();
});

test("the scene's sheet saves its fields", async () => {
  const { sheet } = gm.canvas.scene;
  await gm.do(sheet.render({ force: true }));
  await gm.fill('[name="environment.darknessLevel"]', "0.5");
  await gm.click("[type=submit]", sheet.element);
  expect(ana.canvas.scene.environment.darknessLevel).toBe(0.5);
});

test("a table without replacement gives each result once", async () => {
  const results = [1, 2].map((n) => ({ name: `Result ${n}`, range: [n, n] }));
  const rollTable = await gm.scope.RollTable.create({ name: "Two", formula: "1d2", replacement: false, results });
  dice(2, 2, 1);
  await gm.do(rollTable.draw());
  await gm.do(rollTable.draw());
  expect(ana.all(".table-results .name").map((name) => name.textContent)).toEqual(["Result 2", "Result 1"]);
});

test("a pool keeps its highest member, also after the wire", async () => {
  dice(2, 7);
  await gm.do(new gm.scope.Roll("{1d6, 1d8 + 1}kh + 1").toMessage());
  expect(ana.lastMessage.rolls[0].terms.map((term) => term.total)).toEqual([8, " + ", 1]);
});

test("manual dice are typed in, and an explosion asks again", async () => {
  await gm.game.settings.set("core", "diceConfiguration", { d6: "manual" });
  dice(3);
  const rolling = new gm.scope.Roll("1d6x + 1d4").evaluate();
  await table.settle();
  for (const face of ["6", "2"]) {
    await gm.fill(".roll-resolver input", face);
    await gm.click(".roll-resolver [type=submit]");
  }
  expect([(await rolling).total, gm.find(".roll-resolver")]).toEqual([11, null]);
});
