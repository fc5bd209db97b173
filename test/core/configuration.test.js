import { describe, expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { rollDamage } from "../support/rolls.js";
import { ana, gm, secondGM, table } from "../support/table.js";

const rule = (id, seat = gm) => seat.api.rules().find((entry) => entry.id === id);
const configure = (changes, seat = gm) => seat.do(seat.api.configure(changes));
const listenerCount = (seat) => Object.values(seat.Hooks.events).flat().length;
const ALL_SETS = (on) => ({ sets: { realms: on, sylvania: on, coromor: on, club: on, common: on } });

describe("sets and overrides", () => {
  test("all sets start off; ticking one in the settings turns its rules on for everyone at once", async () => {
    expect(gm.api.rules().filter(({ on }) => on)).toEqual([]);
    const hero = await table.actor(fighter(), { owner: ana });
    await gm.do(gm.game.settings.sheet.render({ force: true }));
    await gm.fill('[name="house-rules-5e.realms"]', true);
    await gm.click('#settings-config button[type="submit"]');
    expect(rule("critical-hits", ana)).toEqual({
      id: "critical-hits",
      on: true,
      variant: "roll-plus-max",
      sets: ["realms", "sylvania", "coromor", "club", "common"],
    });
    expect(ana.api.rules().filter(({ on }) => on)).toEqual(
      ana.api.rules().filter(({ sets }) => sets.includes("realms")),
    );
    expect(await rollDamage(ana, hero, "Longsword", [8, 1])).toEqual({ slashing: 13 });
  });

  test("in a clash the higher set wins until the GM chooses; null drops an override", async () => {
    await configure({ sets: { club: true, coromor: true } });
    expect(rule("critical-hits").variant).toBe("double-total");
    await configure({ rules: { "critical-hits": { variant: "roll-plus-max" }, "maximum-potions": { on: false } } });
    await configure({ rules: { "critical-hits": { options: { diceOnly: true } } } });
    expect([rule("critical-hits", ana).variant, rule("maximum-potions", ana).on]).toEqual(["roll-plus-max", false]);
    await configure({ rules: { "critical-hits": null, "maximum-potions": null } });
    expect([rule("critical-hits", ana).variant, rule("maximum-potions", ana).on]).toEqual(["double-total", true]);
    expect(gm.game.settings.get("house-rules-5e", "overrides")).toEqual({ version: 1, rules: {} });
  });

  test("null drops all the options of an override", async () => {
    await configure({ rules: { flanking: { on: true, options: { bonus: "2" } } } });
    await configure({ rules: { flanking: { options: null } } });
    expect(JSON.parse(gm.api.exportRules()).rules).toEqual({ flanking: { on: true } });
  });

  test("with every set off again, no rule is listening", async () => {
    const before = listenerCount(ana);
    await configure(ALL_SETS(true));
    expect(listenerCount(ana)).toBeGreaterThan(before);
    expect([ana.api.rules().every(({ on, sets }) => on === sets.length > 0), gm.notices]).toEqual([true, []]);
    await configure(ALL_SETS(false));
    expect(listenerCount(ana)).toBe(before);
  });

  test.each([
    [{ rules: { flankin: { on: true } } }, "no rule “flankin”"],
    [{ sets: { club: true, clubs: true } }, "“clubs” is not known in sets"],
    [{ sets: { club: "yes" } }, '"yes" is not a value for sets.club'],
    [{ sets: { club: true }, rules: { "critical-hits": { variant: "triple" } } }, "one of roll-plus-max, double-total"],
    [{ rules: { breather: { variant: "long" } } }, "“variant” is not known in breather"],
    [{ rules: { "burst-of-speed": { options: { freeTurns: 1.5 } } } }, "a number from 0 to 10"],
    [{ rules: { breather: true } }, "must be an object"],
    [JSON.parse('{ "rules": { "breather": { "options": { "__proto__": 1 } } } }'), "“__proto__” is not known"],
  ])("%j is refused by name, and nothing changes", async (changes, reason) => {
    await expect(configure(changes)).rejects.toThrow(reason);
    expect(table.world.writes).toEqual([]);
  });

  test("only a GM configures, and quick changes all count", async () => {
    await expect(configure({ sets: { club: true } }, ana)).rejects.toThrow("Only a GM");
    await secondGM.join();
    await secondGM.do(
      Promise.all(["breather", "full-hit-dice"].map((id) => secondGM.api.configure({ rules: { [id]: { on: true } } }))),
    );
    expect([rule("breather").on, rule("full-hit-dice").on]).toEqual([true, true]);
  });

  test("overrides in format 1 open whole; a newer format is left untouched", async () => {
    const rules = { "critical-hits": { on: true, variant: "double-total", options: { diceOnly: true } } };
    await gm.do(gm.game.settings.set("house-rules-5e", "overrides", { version: 1, rules }));
    expect(await rollDamage(gm, await table.actor(fighter()), "Longsword", [6], { isCritical: true })).toEqual({
      slashing: 16,
    });
    await gm.do(gm.game.settings.set("house-rules-5e", "overrides", { version: 3, rules }));
    await expect(configure({ rules: { "critical-hits": null } })).rejects.toThrow("saved in format 3");
  });
});

describe("a file of rules", () => {
  const FILE = {
    module: "house-rules-5e",
    version: 1,
    sets: { realms: false, sylvania: false, coromor: false, club: true },
    rules: { breather: { on: true } },
  };
  const text = JSON.stringify(FILE, null, 2);
  const reversed = JSON.stringify(Object.fromEntries(Object.entries(FILE).reverse()));

  test.each([
    ["as exported", text],
    ["with a byte-order mark and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`],
    ["in another key order, on one line", reversed],
  ])("%s replaces the table's rules", async (name, file) => {
    await configure({ sets: { realms: true }, rules: { "maximum-potions": { on: false } } });
    await gm.do(gm.api.importRules(file));
    expect(JSON.parse(ana.api.exportRules())).toEqual(FILE);
  });

  test.each([
    ["an unknown rule", JSON.stringify({ ...FILE, rules: { fumbles: { on: true } } }), "no rule “fumbles”"],
    ["a wrong value", JSON.stringify({ ...FILE, rules: { breather: { on: 1 } } }), "breather.on"],
    ["a newer format", JSON.stringify({ ...FILE, version: 3 }), "format version, 3, is newer"],
    ["no version", JSON.stringify({ ...FILE, version: undefined }), "“version” is missing"],
    ["over 1 MB", text + " ".repeat(1_000_000), "over 1 MB"],
    ["broken JSON", text.slice(0, -2), "not valid JSON"],
    ["another kind of file", "[]", "not a file of House Rules 5e"],
  ])("with %s it is refused, and nothing changes", async (name, file, reason) => {
    await expect(gm.api.importRules(file)).rejects.toThrow(reason);
    expect(table.world.writes).toEqual([]);
  });
});

test("the first time, the GMs get one card that leads to the picker", async () => {
  delete table.world.data.settings["house-rules-5e.welcomed"];
  await gm.reload();
  await gm.reload();
  expect([gm.game.messages.size, ana.card()]).toEqual([1, null]);
  await gm.click('[data-hr-action="openPicker"]', gm.card());
  await gm.fill('#house-rules-picker [type="search"]', "*");
  expect(gm.all("#house-rules-picker .hr-rule[data-rule]")).toHaveLength(gm.api.rules().length);
});
