// What Foundry does around the module's own parts: its shortcuts, the floors of a scene, detached windows, and how it
// hands over and checks what is stored.
import { describe, expect, onTestFinished, test } from "vitest";
import { fighter, goblin, ogre, rogue } from "../fixtures/creatures.js";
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

test("a bestiary entry that was removed from the middle of the list is not reported as damaged", async () => {
  await table.rules("examination");
  const first = await gm.do(gm.api.enterInBestiary(await table.actor(goblin()), { level: 4 }));
  await gm.do(gm.api.enterInBestiary(await table.actor(ogre()), { level: 4 }));
  await gm.do(gm.api.openBestiary(first));
  await gm.click('.hr-bestiary [data-hr-action="remove"]');
  await gm.click('dialog [data-action="yes"]');
  expect(gm.all(".hr-beast").map((row) => gm.text(row))).toEqual([expect.stringContaining("Ogre")]);
  expect(gm.notices).toEqual([]);
});

test("the members of a stored object are checked, and not only that it is an object", async () => {
  await table.rules("identify-spells");
  const flags = { "house-rules-5e": { casting: { name: "Fireball", degrees: null } } };
  const card = await gm.do(gm.scope.ChatMessage.create({ content: "Boom", flags }));
  expect(ana.text(".message-content", ana.card(card))).toBe("Boom");
  expect(gm.notices).toEqual([expect.stringContaining("casting")]);
});

describe.runIf(FOUNDRY >= 14)("in a detached window", () => {
  /** Opens the picker in a window of its own, and returns that window's document. */
  async function detachedPicker() {
    await table.rules("burst-of-speed");
    await gm.do(gm.api.openPicker());
    const picker = gm.foundry.applications.instances.get(gm.get(".application.house-rules").id);
    await gm.do(picker.detachWindow());
    onTestFinished(() => gm.do(picker.close()));
    return picker.element.ownerDocument;
  }

  const fire = (element, type) => element.dispatchEvent(new gm.scope.Event(type, { bubbles: true }));

  test("what is half typed outlasts a redraw", async () => {
    const page = await detachedPicker();
    const field = () => gm.get('[data-option="freeTurns"] input', page);
    field().value = "3";
    fire(field(), "input");
    await table.rules("breather");
    expect(field().value).toBe("3");
  });

  test("what is half typed on a sheet outlasts a switch of rules", async () => {
    const { sheet } = await table.actor(fighter());
    await gm.do(sheet.render({ force: true }));
    await gm.do(sheet.detachWindow());
    onTestFinished(() => gm.do(sheet.close()));
    const field = () => gm.get('input[name="system.attributes.hp.temp"]', sheet.element);
    field().focus();
    field().value = "4";
    await table.rules("breather");
    expect(field().value).toBe("4");
  });

  test("a button has the keys until it is clicked", async () => {
    const button = gm.get("button[data-hr-action]", await detachedPicker());
    button.focus();
    expect(button.dataset.keyboardFocus).toBe("true");
    fire(button, "pointerup");
    expect(button.dataset.keyboardFocus).toBeUndefined();
  });

  test("a redraw that waits for a click goes ahead when the pointer is let go", async () => {
    const page = await detachedPicker();
    const button = gm.get("button[data-hr-action]", page);
    const { timers } = gm.realm;
    const running = new Set(timers.delayed);
    fire(button, "pointerdown");
    // Without the time limit for a click, only the pointer can end the wait.
    for (const timer of timers.delayed) if (!running.has(timer)) timers.clear(timer);
    const switched = gm.api.configure({ rules: { breather: { on: true } } });
    fire(button, "pointerup");
    await gm.do(switched);
    expect(button.isConnected).toBe(false);
  });
});
