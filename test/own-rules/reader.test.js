// What saveRule, a pasted rule and an imported file accept and refuse.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fighter, goblin } from "../fixtures/creatures.js";
import { ana, DND5E, gm, table } from "../support/table.js";
import { attack, HIGH_GROUND, save, stateOf } from "../data-rules/support.js";

const exported = () => JSON.parse(gm.api.exportRules());
const withIf = (...conditions) => ({ ...HIGH_GROUND, if: conditions });
const withThen = (...effects) => ({ ...HIGH_GROUND, then: effects });
const bonus = (formula) => withThen({ do: "bonus", formula });
const RANGED = HIGH_GROUND.if[0];
const nested = (depth) => (depth ? { o: "NOT", v: nested(depth - 1) } : RANGED);

test("a saved rule is on, is listed and switched like any other, and can be replaced and deleted", async () => {
  await save(HIGH_GROUND);
  expect(stateOf(HIGH_GROUND.id, ana)).toEqual({ id: HIGH_GROUND.id, on: true, variant: null, sets: [] });
  await table.rules({ [HIGH_GROUND.id]: false });
  expect(stateOf(HIGH_GROUND.id, ana).on).toBe(false);
  await save({ ...bonus("1d4"), if: [] });
  const ilsa = await table.actor(fighter(), { owner: ana });
  expect((await attack(ana, ilsa, "Longsword", 10, 3)).total).toBe(20);
  await gm.do(gm.api.deleteRule(HIGH_GROUND.id));
  expect([stateOf(HIGH_GROUND.id, ana), (await attack(ana, ilsa, "Longsword", 10)).total]).toEqual([undefined, 17]);
  await expect(gm.api.deleteRule("flanking")).rejects.toThrow("no rule of its own with the id “flanking”");
  await expect(ana.api.saveRule(HIGH_GROUND)).rejects.toThrow("Only a GM");
});

test("what is wrong is refused by name, and nothing changes", async () => {
  const cases = [
    [undefined, "id is missing"],
    [{ ...HIGH_GROUND, id: "flanking" }, "“flanking” is not a value for id"],
    [{ id: "world.a" }, "world.a: name is missing"],
    [{ ...HIGH_GROUND, when: "on-tuesdays" }, "no trigger “on-tuesdays”"],
    [{ ...HIGH_GROUND, whne: "falls" }, "“whne” is not known"],
    [{ ...HIGH_GROUND, for: "elves" }, "“elves”"],
    [{ id: "world.a", name: "A", then: [{ do: "advantage" }] }, "has no “when”"],
    [withIf({ k: "system.attributes.hp.value", v: 1 }), "no fact “system.attributes.hp.value”"],
    [withIf({ k: "roll.natural", v: 20 }), "“roll.natural” does not fit"],
    [withIf({ k: "target.distance", o: "near", v: 5 }), "“near”"],
    [withIf({ k: "target.distance", v: "far" }), "“far”"],
    [withIf({ k: "self.statuses", o: "has", v: "grumpy" }), "“grumpy”"],
    [withIf(...Array(21).fill(RANGED)), "more than 20"],
    [withIf({ o: "OR", v: Array(20).fill(RANGED) }, RANGED), "more than 20"],
    [withIf(nested(50)), "nested more than 4"],
    [withThen({ do: "script", command: "game.pause()" }), "no effect “script”"],
    [withThen({ do: "macro", command: "game.pause()" }), "“command” is not known"],
    [withThen({ do: "maximise" }), "“maximise” does not fit"],
    [withThen({ do: "exhaustion", levels: 7 }), "from -6 to 6"],
    [withThen({ do: "note" }), "text is missing"],
    [bonus("@abilities.str"), "@abilities.str is not a number"],
    [bonus("@abilities.strength.mod"), "@abilities.strength.mod is not a number"],
    [{ ...bonus("@item.level"), when: "before-save", if: [] }, "no item to take @item.level"],
    [{ ...HIGH_GROUND, limit: { times: 0, per: "turn" } }, "limit.times"],
    [{ ...HIGH_GROUND, limit: { times: 1, per: "week" } }, "“week”"],
    [bonus("2 +"), "“2 +”"],
    [bonus("alert(1)"), "“alert(1)” is not a number"],
    [bonus("1000d1000"), "more than 100 dice"],
    [bonus("1d1x"), "cannot be rolled"],
    [bonus("@porf"), "has no @porf"],
    [bonus("@target.prof"), "“@target.prof” has no target"],
    [{ id: "world.a", name: "A", when: "always", if: [{ k: "self.inFight", v: true }] }, "“self.inFight” does not fit"],
    ["{ not json", "not valid JSON"],
  ];
  for (const [rule, reason] of cases) await expect(gm.api.saveRule(rule), reason).rejects.toThrow(reason);
  expect(table.world.writes).toEqual([]);
});

test("a rule as people type it is the same rule", async () => {
  const conditions = [
    { k: "item.identifier", v: " Healer’s Kit" },
    { k: "self.statuses", v: "Prone" },
    { k: "target.feetBelow", o: "gte", v: "10" },
  ];
  const typed = {
    ...withIf(...conditions),
    name: " High ground ",
    then: ["+1D4", "−2", 2].map((formula) => ({ do: "bonus", formula })),
  };
  await save(`\uFEFF${JSON.stringify(typed, null, 2).replaceAll("\n", "\r\n")}`);
  const [rule] = exported().ownRules;
  expect([rule.name, rule.if.map(({ v }) => v), rule.then.map(({ formula }) => formula)]).toEqual([
    "High ground",
    ["healers-kit", "prone", 10],
    ["1d4", "-2", "2"],
  ]);
});

test("any rule is either saved and playable, or refused in words (seeded)", async () => {
  const ilsa = await table.place(fighter(), { owner: ana });
  await ana.target(await table.place(goblin(), { at: [1, 0] }));
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("__proto__", "constructor", "NOT", "OR", "1d6", "@prof", "<b>"),
  );
  const seed = withThen(
    { do: "bonus", formula: "2" },
    { do: "ask", roll: "d20", dc: "5", fail: [{ do: "note", text: "x" }] },
  );
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
      : [];
  const outcomes = new Set();
  table.dice.strict = false;
  for (const [path, value] of fc.sample(fc.tuple(fc.constantFrom(...pathsIn(seed)), junk), {
    seed: 14,
    numRuns: 400,
  })) {
    const rule = structuredClone(seed);
    path.slice(0, -1).reduce((holder, key) => holder[key], rule)[path.at(-1)] = value;
    const outcome = await gm.api.saveRule(JSON.stringify(rule)).then(
      () => "saved",
      ({ message }) => (message.includes("Nothing was changed") ? "refused" : message),
    );
    if (outcome === "saved" && path[0] !== "text" && path[0] !== "name") await attack(ana, ilsa, "Longsword");
    outcomes.add(outcome);
  }
  expect([...outcomes].sort()).toEqual(["refused", "saved"]);
});

describe("a file", () => {
  const many = (count) =>
    Array.from({ length: count }, (_, index) => ({ id: `world.r${index}`, name: `Rule ${index}` }));
  const file = (more) => JSON.stringify({ module: "house-rules-5e", version: 2, ...more });

  test("carries own rules and their switches as format 2, and replaces those of the world", async () => {
    await save(HIGH_GROUND);
    await save({ id: "world.off", name: "Off" });
    await table.rules({ "world.off": false });
    const text = gm.api.exportRules();
    expect(exported()).toMatchObject({ version: 2, ownRules: [HIGH_GROUND, { id: "world.off" }] });
    await gm.do(gm.api.importRules(JSON.stringify({ module: "house-rules-5e", version: 1 })));
    expect(stateOf(HIGH_GROUND.id)).toBeUndefined();
    await gm.do(gm.api.importRules(text));
    expect([stateOf(HIGH_GROUND.id, ana).on, stateOf("world.off", ana).on, gm.api.exportRules()]).toEqual([
      true,
      false,
      text,
    ]);
  });

  test("with a wrong rule, one id twice or too many is refused whole", async () => {
    const refused = (ownRules) => expect(gm.api.importRules(file({ sets: { club: true }, ownRules }))).rejects;
    await refused([bonus("two")]).toThrow("“two”");
    await refused([HIGH_GROUND, HIGH_GROUND]).toThrow("used twice");
    await refused(many(201)).toThrow("at most 200");
    await refused({}).toThrow("“ownRules”");
    expect(table.world.writes).toEqual([]);
    await gm.do(gm.api.importRules(file({ ownRules: many(200) })));
    await expect(gm.api.saveRule(HIGH_GROUND)).rejects.toThrow("at most 200");
  });

  test("as people type it reads like a clean one", async () => {
    const parts = (players, bonus, minutes, variant) => ({
      rules: {
        [HIGH_GROUND.id]: { options: { appliesTo: players } },
        breather: { options: { minutes } },
        "critical-hits": { variant },
      },
      ownRules: [{ ...HIGH_GROUND, for: players, text: "A “high”\u00a0place." }],
      ownSets: [{ id: "world.ours", name: "Ours", rules: { flanking: { options: { bonus, appliesTo: players } } } }],
    });
    const clean = parts("players", "2", 5, "double-total");
    const typed = file(parts(" Players", 2, "5", "Double-Total"));
    for (const text of [
      typed,
      typed.replace('"for"', '"appliesTo"').replace('"version":2', '"version":"2"').replace(/}$/, ",}"),
      `\`\`\`json\n${typed.replace('"name":"Ours"', "“name”:\u00a0“Ours”")}\n\`\`\``,
    ]) {
      await gm.do(gm.api.importRules(text));
      const { rules, ownRules, ownSets } = exported();
      expect({ rules, ownRules, ownSets }).toEqual(clean);
    }
  });

  test("with a wrong id, set or dormant part is refused by name", async () => {
    const set = (more) => ({ ownSets: [{ id: "world.ours", name: "Ours", ...more }] });
    const deep = `${"[".repeat(20_000)}${"]".repeat(20_000)}`;
    const cases = [
      [{ rules: { "world.hihg-ground": { on: false } } }, "no rule “world.hihg-ground”"],
      [{ rules: { [HIGH_GROUND.id]: { options: { appliesTo: "elves" } } } }, '"elves" is not a value'],
      [{ rules: { "gone.hex": { onn: true } } }, "“onn” is not known in gone.hex"],
      [{ sets: { "world.uors": true }, ...set() }, "“world.uors” is not known in sets"],
      [set({ id: "club" }), "ownSets[0].id"],
      [set({ name: " " }), "world.ours.name"],
      [set({ rule: {} }), "“rule” is not known"],
      [set({ rules: { flankin: true } }), "no rule “flankin”"],
      [set({ rules: { flanking: { options: { bonus: "luck" } } } }), "world.ours: flanking.options.bonus"],
      [{ ownSets: [...set().ownSets, ...set().ownSets] }, "“world.ours” is used twice"],
      [{ dormantRules: many(5000) }, "“dormantRules”"],
      [{ dormantRules: [7] }, "dormantRules[0].id"],
      [{ dormantRules: [HIGH_GROUND] }, "used twice"],
      [{ dormantRules: [{ id: "world.deep", if: "DEEP" }] }, "dormantRules is nested"],
    ];
    for (const [parts, reason] of cases) {
      const text = file({ ownRules: [HIGH_GROUND], ...parts }).replace('"DEEP"', deep);
      await expect(gm.api.importRules(text), reason).rejects.toThrow(reason);
    }
    expect(table.world.writes).toEqual([]);
  });

  test("of 180 long rules in Cyrillic is exported and imported", async () => {
    const long = { text: "я".repeat(2000), items: Array(10).fill("щ".repeat(80)) };
    const rules = many(180).map((rule) => ({ ...rule, ...long }));
    await gm.do(gm.game.settings.set("house-rules-5e", "ownRules", { version: 2, rules, sets: [] }));
    const text = gm.api.exportRules();
    await gm.do(gm.api.importRules(file({})));
    await gm.do(gm.api.importRules(text));
    expect([Buffer.byteLength(text) > 1_000_000, exported().ownRules]).toEqual([true, rules]);
  });

  // It moves 25 MB several times, and no version changes that, so one pairing is enough.
  test.runIf(DND5E === 6)("can hold all that a world can save, counted in bytes", async () => {
    const dormant = (bytes) => ({ dormant: { "gone.hex": { options: { lore: "я".repeat(bytes / 2) } } } });
    await expect(gm.api.importRules(file(dormant(25_000_000)))).rejects.toThrow("over 25 MB");
    await gm.do(gm.api.importRules(file(dormant(24_996_000))));
    await expect(gm.api.saveRule({ ...HIGH_GROUND, text: "я".repeat(2000) })).rejects.toThrow("over 25 MB");
    expect(Buffer.byteLength(gm.api.exportRules())).toBeLessThanOrEqual(25_000_000);
  });

  test("keeps what nobody provides, dormant, through a change, an export and an import", async () => {
    const foreign = withThen({ do: "gone-module.sparkle" });
    const rules = { "gone-module.glitter": { on: true }, "from-a-later-release": { on: false } };
    await gm.do(gm.game.settings.set("house-rules-5e", "overrides", { version: 1, rules }));
    await gm.do(gm.game.settings.set("house-rules-5e", "ownRules", { version: 2, rules: [foreign], sets: [] }));
    expect([stateOf(foreign.id).on, gm.notices]).toEqual([
      false,
      [expect.stringContaining("no effect “gone-module.sparkle”")],
    ]);
    await table.rules("flanking");
    await gm.do(gm.api.importRules(gm.api.exportRules()));
    expect(gm.game.settings.get("house-rules-5e", "overrides").rules).toEqual({ ...rules, flanking: { on: true } });
    expect(gm.game.settings.get("house-rules-5e", "ownRules").rules).toEqual([foreign]);
  });
});
