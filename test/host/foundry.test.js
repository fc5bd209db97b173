// What Foundry does around the module's own parts: its shortcuts, and the floors of a scene.
import { expect, test } from "vitest";
import { fighter, goblin, rogue } from "../fixtures/creatures.js";
import { attack } from "../rules/attacks/attacking.js";
import { ana, FOUNDRY, gm, table } from "../support/table.js";

const CONTROLS = ":is(.house-rules :is(button, summary), [data-hr-action]):not(:disabled, input, select)";

test("keys that are pressed on any of our controls are not taken for Foundry's shortcuts", async () => {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  const hero = await table.place(fighter(), { owner: ana });
  await gm.do(gm.api.startSession());
  await table.fight([[hero, 10]]);
  await gm.openSheet(hero);
  await gm.do(gm.api.openDesk());
  await gm.do(gm.api.openHandout());
  const controls = gm.all(CONTROLS);
  const deaf = controls.filter((control) => {
    control.focus();
    return gm.document.activeElement === control && !gm.game.keyboard.hasFocus;
  });
  expect(controls.length).toBeGreaterThan(10);
  expect(deaf.map(({ outerHTML }) => outerHTML)).toEqual([]);
});

test("after a click with the mouse, the keys are Foundry's again", async () => {
  await table.rules("inspiration");
  await gm.do(gm.api.openDesk());
  const button = gm.get("#house-rules-desk button[data-hr-action]");
  button.focus();
  expect(gm.game.keyboard.hasFocus).toBe(true);
  button.dispatchEvent(new gm.scope.MouseEvent("pointerup", { bubbles: true }));
  expect(gm.game.keyboard.hasFocus).toBe(false);
});

test.runIf(FOUNDRY >= 14).each([
  ["cellar", [3, 17]],
  ["attic", [3]],
])(
  "with a wall in the %s, a flank in the attic counts the attic's walls, whichever floor is viewed",
  async (walled, faces) => {
    await table.rules("flanking");
    const { scene } = gm.canvas;
    const [cellar, attic] = await scene.createEmbeddedDocuments("Level", [{ name: "Cellar" }, { name: "Attic" }]);
    await scene.createEmbeddedDocuments("Wall", [{ c: [300, 0, 300, 900], levels: [{ cellar, attic }[walled].id] }]);
    const ilsa = await table.place(fighter(), { owner: ana, at: [1, 2], level: attic.id });
    await table.place(rogue(), { owner: ana, at: [3, 2], level: attic.id });
    await ana.target(await table.place(goblin(), { at: [2, 2], level: attic.id }));
    expect(ana.canvas.level.name).toBe("Cellar");
    expect((await attack(ana, ilsa, "Longsword", faces)).rolls[0].d20.results).toHaveLength(faces.length);
  },
);
