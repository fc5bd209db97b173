import { expect, test } from "vitest";
import { fighter, goblin } from "../fixtures/creatures.js";
import { ana, gm, secondGM, table } from "../support/table.js";
import { hook, hurry, rehearse, replace, stored, troubles } from "./rehearsing.js";

const WINDOW = "#house-rules-rehearsal";
const SETS = { realms: true, sylvania: true, coromor: true, club: true };

const rulesOn = (seat) => seat.api.rules().flatMap(({ id, on }) => (on ? id : []));
const windowsOf = (seat) => [...seat.foundry.applications.instances.keys()];

test("it says what it will do, passes under every set at once, and leaves the world and the GM's view as they were", async () => {
  await gm.do(gm.api.configure({ sets: SETS }));
  const hero = await table.place(fighter(), { owner: ana });
  const foe = await table.place(goblin(), { at: [1, 0] });
  await gm.do(gm.actor(hero).applyDamage(44));
  await gm.do(gm.game.settings.set("core", "diceConfiguration", { default: "manual", d20: "manual", d8: "manual" }));
  await gm.select(hero);
  await gm.target(foe);
  hurry();
  await gm.do(gm.api.openPicker());
  await gm.click('[data-hr-action="check"]');
  await gm.click('[data-hr-action="rehearse"]');
  expect(gm.text(WINDOW)).toContain("makes a temporary scene");
  await gm.do(gm.foundry.applications.instances.get("house-rules-check").close());

  const view = () => ({
    scene: gm.canvas.scene.id,
    selected: gm.canvas.tokens.controlled.map(({ id }) => id),
    targets: [...gm.game.user.targets].map(({ id }) => id),
    rules: rulesOn(gm),
    windows: windowsOf(gm),
    notices: [gm.notices, ana.notices],
  });
  const before = { world: stored(), view: view() };
  const seenByAna = [];
  hook(ana, "createChatMessage", (message) => void (message.isContentVisible && seenByAna.push(message.content)));
  await gm.click('[data-hr-action="begin"]');
  await expect.poll(() => gm.find('[data-hr-action="copy"]', gm.get(WINDOW)), { timeout: 60_000 }).not.toBeNull();
  await table.settle();

  await gm.click('[data-hr-action="copy"]', gm.get(WINDOW));
  const [versions, ...lines] = gm.game.clipboard._text.split("\n");
  expect(versions).toMatch(/^Foundry 1[34]\.\d+, dnd5e [\d.]+, house-rules-5e [\d.]+$/);
  expect(lines.filter((line) => !line.startsWith("ok "))).toEqual([]);
  expect(gm.text(`${WINDOW} [role=status]`)).toBe(`None of the ${lines.length} steps failed.`);
  before.view.notices[0].push("The report is on the clipboard.");
  expect({ world: stored(), view: view(), seenByAna }).toEqual({ ...before, seenByAna: [] });
  await gm.do(gm.game.settings.set("core", "diceConfiguration", {}));
}, 90_000);

test("it refuses a player, a GM who does not run the rules, and a world with a fight on", async () => {
  await secondGM.join();
  await expect(ana.api.rehearse()).rejects.toThrow(/GM/);
  await expect(secondGM.api.rehearse()).rejects.toThrow("Gamemaster is the GM whose browser runs the rules");
  await table.fight([[await table.place(goblin()), 10]]);
  table.world.writes.length = 0;
  await expect(gm.api.rehearse()).rejects.toThrow("There is a fight on Field.");
  expect(table.world.writes).toEqual([]);
});

test("what the table does meanwhile is not lost, and a scene that cannot be furnished is cleared away", async () => {
  await table.rules("initiative-slots");
  const hero = await table.place(fighter(), { owner: ana });
  const combat = await table.fight([[hero, 10]], { start: false });
  let refusals;
  replace(gm.scope.Actor, "create", () => async () => {
    const asked = ana.api.fillSlot(ana.own(combat).combatants.contents[0]);
    refusals = Promise.all([asked, gm.api.rehearse()].map((attempt) => attempt.catch(({ message }) => message)));
    await gm.scope.ChatMessage.create({ content: "Back in a minute" });
    await table.settle();
    throw new Error("The disk is full");
  });
  expect(troubles(await rehearse())).toEqual({ scenery: "failed: The disk is full" });
  // The player's answer comes from the table's rule, and does not say that it is off.
  expect(await refusals).toEqual([expect.stringMatching(/no slot is open/i), "A rehearsal is under way already."]);
  expect([gm.game.scenes.size, gm.lastMessage.content, rulesOn(gm)]).toEqual([
    1,
    "Back in a minute",
    ["initiative-slots"],
  ]);
});

test.each([
  ["the same GM", () => gm.reload()],
  ["another GM", () => secondGM.reload()],
])(
  "after a tab is closed halfway, %s removes what is left on joining",
  async (_who, join) => {
    const before = stored();
    hurry();
    await new Promise((resolve) => {
      hook(gm, "createChatMessage", () => resolve(gm.disconnect()));
      gm.api.rehearse().catch(() => undefined);
    });
    gm.discard();
    await table.settle();
    expect(Object.keys(stored().documents).sort()).toEqual(["Actor", "ChatMessage", "Combat", "Scene", "User"]);
    await join();
    expect(stored()).toEqual(before);
  },
  60_000,
);
