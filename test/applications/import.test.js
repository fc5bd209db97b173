// Adding a file to a world or replacing the world's rules with it, and the list of changes that comes first.
import { expect, test } from "vitest";
import { HIGH_GROUND, save } from "../data-rules/support.js";
import { ana, gm, table } from "../support/table.js";

const MODULE = "house-rules-5e";
const WINDOW = "#house-rules-import";
const file = (parts) => JSON.stringify({ module: MODULE, version: 2, ...parts });
const stored = () => JSON.parse(ana.api.exportRules());
const rows = () => gm.all(`${WINDOW} tbody tr`).map((row) => [...row.cells].map((cell) => gm.text(cell)).join(" | "));
const mode = () => gm.get(`${WINDOW} [type="radio"]:checked`).value;
const add = (parts) => gm.do(gm.api.importRules(file(parts), { mode: "add" }));

async function choose(contents) {
  await gm.do(gm.api.openPicker());
  const value = [new gm.scope.File([contents], "rules.json")];
  await gm.fill(Object.defineProperty(gm.get('[type="file"]'), "files", { value, configurable: true }), "");
  await expect.poll(() => gm.find(WINDOW) ?? gm.notices[0]).toBeTruthy();
  await table.settle();
}

const OURS = { id: "world.ours", name: "Ours", rules: { breather: true } };
const THEIRS = { id: "world.theirs", name: "Theirs", rules: { moonlight: true, "world.luck": true } };
const LUCK = { id: "world.luck", name: "Luck" };
const ONE_SET = { sets: { [THEIRS.id]: true }, ownSets: [THEIRS], ownRules: [LUCK] };
const WORLD = {
  sets: { [OURS.id]: true },
  rules: { breather: { options: { minutes: 10 } } },
  ownSets: [OURS],
  ownRules: [HIGH_GROUND],
};

test("a file that would delete something is added, unless the GM chooses to replace", async () => {
  await gm.do(gm.api.importRules(file(WORLD)));
  await choose(file(ONE_SET));
  const added = ["Set: Theirs | Not there | On", "Moonlight | Off | On", "Luck | Not there | On"];
  expect([mode(), rows()]).toEqual(["add", added]);
  await gm.click(`${WINDOW} [value="replace"]`);
  expect(rows().filter((row) => !added.includes(row))).toEqual([
    "Set: Ours | On | Not there (deleted)",
    "Breather | On | Off",
    expect.stringMatching(/^Breather: .* \| 10, whatever the sets say \| 10$/),
    "High ground | On | Not there (deleted)",
  ]);
  await gm.click(`${WINDOW} [value="add"]`);
  await gm.click(`${WINDOW} [data-hr-action="apply"]`);
  expect(stored()).toMatchObject({
    sets: { [OURS.id]: true, [THEIRS.id]: true },
    rules: WORLD.rules,
    ownSets: [OURS, THEIRS],
    ownRules: [HIGH_GROUND, LUCK],
  });
});

test("the list names a deleted rule that shares its name, and what changes inside a rule or a set", async () => {
  const twin = { ...HIGH_GROUND, id: "world.high-ground-2" };
  await gm.do(gm.api.importRules(file({ ownRules: [twin, HIGH_GROUND], ownSets: [OURS] })));
  const ownRules = [{ ...HIGH_GROUND, then: [{ do: "bonus", formula: "3" }] }];
  await choose(file({ ownRules, ownSets: [{ ...OURS, name: "Mine", rules: { "world.gone": true } }] }));
  await gm.click(`${WINDOW} [value="replace"]`);
  expect(rows()).toEqual([
    "Set: Ours | Ours | Mine",
    "Ours: Breather | There | Not there (deleted)",
    "Ours: world.gone (no such rule) | Not there | There",
    "High ground (world.high-ground-2) | On | Not there (deleted)",
    expect.stringMatching(/^High ground \(world.high-ground\) \| .*add 2.* \| .*add 3/),
  ]);
});

test("the list names choices that have no effect now, dormant entries, unreadable ones and new clashes", async () => {
  const rules = { "critical-hits": { settled: "double-total" }, "gone.hex": { on: true }, breather: 7 };
  await gm.do(gm.game.settings.set(MODULE, "overrides", { version: 1, rules, sets: { "gone.set": true } }));
  await choose(file({ sets: { club: true, common: true } }));
  await expect.poll(() => gm.find(WINDOW)).toBeTruthy();
  await gm.click(`${WINDOW} [value="replace"]`);
  expect(rows()).toEqual(
    expect.arrayContaining([
      "Set: gone.set (Its module is not active) | On | Not there (deleted)",
      "Critical hits: Variant (your pick between the sets) | Double the total | Not there (deleted)",
      expect.stringMatching(/^Flanking: Bonus.* \| Empty \| Empty, until you choose between the sets$/),
      'gone.hex (Its module is not active) | {"on":true} | Not there (deleted)',
      "breather (stored, but unreadable) | There | Not there (deleted)",
    ]),
  );
});

test("adding keeps both of two rules or sets that only share an id, and adds nothing a second time", async () => {
  const named = (name, on) => ({
    sets: { "world.set": true },
    rules: { "world.rule": { on } },
    ownRules: [{ id: "world.rule", name }],
    ownSets: [{ id: "world.set", name, rules: { "world.rule": true } }],
  });
  await add(named("木曜", true));
  await add(named("金曜", false));
  await add(named("金曜", false));
  const { sets, rules, ownRules, ownSets } = stored();
  expect([sets["world.set"], sets["world.set-2"], rules, ownRules, ownSets.at(-1), ownSets.length]).toEqual([
    true,
    true,
    { "world.rule": { on: true }, "world.rule-2": { on: false } },
    [
      { id: "world.rule", name: "木曜" },
      { id: "world.rule-2", name: "金曜" },
    ],
    { id: "world.set-2", name: "金曜", rules: { "world.rule-2": true } },
    2,
  ]);
});

test("adding unticks no set and drops no choice, and a mode that is not known changes nothing", async () => {
  await gm.do(gm.api.configure({ sets: { club: true }, rules: { flanking: { options: { bonus: "1" } } } }));
  await save(LUCK);
  const rules = { flanking: { options: { corners: false } }, [LUCK.id]: { on: false } };
  await add({ sets: { club: false, realms: true }, rules });
  const after = stored();
  expect(after).toMatchObject({
    sets: { club: true, realms: true },
    rules: { flanking: { options: { bonus: "1", corners: false } }, [LUCK.id]: { on: false } },
  });
  for (const options of ["add", { mode: "merge" }, { add: true }])
    await expect(gm.api.importRules(file({}), options)).rejects.toThrow("Nothing was changed");
  await expect(ana.api.importRules(file({}), { mode: "add" })).rejects.toThrow("Only a GM");
  expect(stored()).toEqual(after);
});

test("a file that is too much to add says so, and can still replace", async () => {
  await save(LUCK);
  await choose(file({ ownRules: Array.from({ length: 200 }, (_, n) => ({ id: `world.r${n}`, name: `Rule ${n}` })) }));
  const apply = () => gm.get(`${WINDOW} [data-hr-action="apply"]`);
  expect([gm.text(WINDOW), apply().disabled]).toEqual([expect.stringContaining("at most 200"), true]);
  await gm.click(`${WINDOW} [value="replace"]`);
  expect(apply().disabled).toBe(false);
});

test("a file that was saved in a Windows code page is refused, not misread", async () => {
  await choose(new gm.scope.Uint8Array(Buffer.from(file({ ownRules: [{ ...LUCK, name: "Mêlée" }] }), "latin1")));
  expect([gm.find(WINDOW), gm.notices]).toEqual([null, [expect.stringContaining("UTF-8")]]);
});
