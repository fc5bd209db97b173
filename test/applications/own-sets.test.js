import { expect, test } from "vitest";
import { ana, gm, table } from "../support/table.js";
import { listAll, openPage, turnTo } from "./picker.js";

const MODULE = "house-rules-5e";
const stored = () => JSON.parse(ana.api.exportRules());
const inPlay = () => ana.api.rules().flatMap(({ id, on, variant }) => (on ? [[id, variant]] : []));

async function save(name) {
  await gm.fill("#house-rules-picker-set-name", name);
  await gm.click('[data-hr-action="saveSet"]');
}

async function confirmed(action) {
  await gm.click(`[data-hr-action="${action}"]`);
  await gm.click('[data-action="yes"]');
}

async function saveThursday() {
  await table.rules("breather", { "critical-hits": { variant: "double-total", options: { diceOnly: true } } });
  await openPage("own-sets");
  await save(" Thursday <b>Café</b> ");
}

const THURSDAY = {
  id: "world.thursday-b-cafe-b",
  name: "Thursday <b>Café</b>",
  rules: { breather: true, "critical-hits": { variant: "double-total", options: { diceOnly: true } } },
};

test("the rules that are on are saved as a set, which brings them back", async () => {
  await saveThursday();
  const played = inPlay();
  expect([stored().ownSets, gm.get("#house-rules-picker-set-name").value]).toEqual([[THURSDAY], ""]);
  expect(gm.text(`[data-set="${THURSDAY.id}"]`)).toBe(THURSDAY.name);
  await gm.do(gm.api.configure({ sets: { club: true }, rules: { breather: { on: false }, "critical-hits": null } }));
  await confirmed("playByAlone");
  await turnTo("on");
  expect([inPlay(), stored().rules, gm.get('[data-option="diceOnly"] input').checked]).toEqual([played, {}, true]);
  await turnTo("own-sets");
  await confirmed("deleteSet");
  expect([inPlay(), stored().ownSets, gm.find('[data-turn-to="dormant"]')]).toEqual([[], undefined, null]);
});

test("playing by a set alone, replacing it and deleting it each list what would change first", async () => {
  async function listed(click) {
    await click();
    const rows = gm.all("dialog tbody tr").map((row) => gm.text(row));
    await gm.click('[data-action="no"]');
    return rows;
  }
  await saveThursday();
  await gm.do(gm.api.configure({ sets: { [THURSDAY.id]: true }, rules: { breather: null } }));
  await table.rules("moonlight");
  expect(await listed(() => gm.click('[data-hr-action="playByAlone"]'))).toContain(
    "Moonlight On, whatever the sets say Off",
  );
  expect(await listed(() => save(THURSDAY.name))).toEqual([`${THURSDAY.name}: Moonlight Not there There`]);
  expect(await listed(() => gm.click('[data-hr-action="deleteSet"]'))).toContain("Breather On Off");
});

test("saving over a set keeps its rules from a module that is off, and leaves an unreadable set stored", async () => {
  const sets = [{ id: "world.ours", name: "Ours", rules: { "gone.hex": true, flanking: true } }, { id: "world.bare" }];
  await gm.do(gm.game.settings.set(MODULE, "ownRules", { version: 2, rules: [], sets }));
  await table.rules("breather");
  await openPage("own-sets");
  await save("Ours");
  await gm.click('[data-action="yes"]');
  expect(gm.game.settings.get(MODULE, "ownRules").sets).toEqual([
    { ...sets[0], rules: { "gone.hex": true, breather: true } },
    sets[1],
  ]);
});

test("an exported set plays the same in another world", async () => {
  await saveThursday();
  const played = inPlay();
  await table.rules("flanking");
  await gm.click('[data-hr-action="exportSet"]');
  const { data } = gm.game._saved.at(-1);
  await table.reset();
  await gm.do(gm.api.importRules(data));
  expect([inPlay(), stored().ownSets]).toEqual([played, [THURSDAY]]);
});

test("a name is needed and must not be a shipped set's; the same name replaces, and any script will do", async () => {
  await openPage("own-sets");
  await save("Mine");
  await table.rules("breather");
  await save("  ");
  await save("club");
  expect(gm.notices.toSorted()).toEqual([
    "Give the set a name of up to 40 characters.",
    "No rule is on, so there is nothing to save.",
    "club is the name of a set that is not yours. Choose another.",
  ]);
  expect(gm.get("#house-rules-picker-set-name").value).toBe("club");
  await save("木曜");
  await save("金曜");
  await table.rules("flanking");
  await save("木曜");
  await gm.click('[data-action="yes"]');
  expect(stored().ownSets.map(({ id, rules }) => [id, Object.keys(rules)])).toEqual([
    ["world.set", ["flanking", "breather"]],
    ["world.set-2", ["breather"]],
  ]);
});

test("ids that nobody provides are shown as dormant, and can be dropped", async () => {
  const overrides = {
    version: 1,
    rules: { "gone.hex": { on: true }, breather: { on: true } },
    sets: { "gone.set": true },
  };
  await gm.do(gm.game.settings.set(MODULE, "overrides", overrides));
  await openPage("dormant");
  expect(gm.all("[data-dormant]").map((row) => gm.text(row))).toEqual(["Set gone.set Delete", "Rule gone.hex Delete"]);
  await gm.click('[data-hr-action="dropSet"]');
  await gm.click('[data-hr-action="dropRule"]');
  expect(gm.game.settings.get(MODULE, "overrides")).toEqual({ version: 1, rules: { breather: { on: true } } });
});

test.each([[null], [{}], [{ version: 1, rules: { breather: 7, flanking: { options: [] } }, sets: [null, { id: 3 }] }]])(
  "with %j in its settings, the picker, the desk, the handout and Import work",
  async (garbled) => {
    for (const key of ["overrides", "ownRules", "rulesTold"]) await gm.do(gm.game.settings.set(MODULE, key, garbled));
    for (const open of [gm.api.openDesk, gm.api.openHandout, gm.api.openPicker]) await gm.do(open());
    await turnTo("own-sets");
    await listAll();
    const input = gm.get('[type="file"]');
    const text = JSON.stringify({ module: MODULE, version: 1, rules: { breather: { on: true } } });
    Object.defineProperty(input, "files", { value: [new gm.scope.File([text], "rules.json")] });
    await gm.fill(input, "");
    await expect.poll(() => gm.find("#house-rules-import")).toBeTruthy();
    await gm.click('[data-hr-action="apply"]');
    await turnTo("attacks");
    await gm.click("#house-rules-picker-flanking");
    expect(inPlay().map(([id]) => id)).toEqual(["flanking", "breather"]);
  },
);
