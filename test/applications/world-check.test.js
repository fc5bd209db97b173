import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { rollDamage } from "../support/rolls.js";
import { ana, gm, table } from "../support/table.js";

const failures = async () => (await gm.do(gm.api.checkWorld())).rules.filter(({ ok }) => !ok);

/** Hides a property, inherited or not, for the rest of the test. */
function takeAway(holder, key) {
  const own = Object.getOwnPropertyDescriptor(holder, key);
  Object.defineProperty(holder, key, { value: undefined, configurable: true, writable: true });
  onTestFinished(() => void (own ? Object.defineProperty(holder, key, own) : delete holder[key]));
}

test.each(["realms", "coromor", "all"])(
  "Check this world passes under %s, with a line a rule, storing and posting nothing",
  async (name) => {
    const sets = name === "all" ? ["realms", "sylvania", "coromor", "club"] : [name];
    await gm.do(gm.api.configure({ sets: Object.fromEntries(sets.map((set) => [set, true])) }));
    table.dice.strict = false;
    table.world.writes.length = 0;
    await gm.do(gm.api.openPicker());
    await gm.click('[data-hr-action="check"]');
    const active = gm.api.rules().filter(({ on }) => on);
    expect(gm.text("#house-rules-check [role=status]")).toContain(`All ${active.length} active rules can work here`);
    expect(gm.text('#house-rules-check [data-rule="critical-hits"]')).toMatch(/rolled 1d8.* = \d+/);

    const { text } = await gm.do(gm.api.checkWorld());
    expect(text.split("\n")).toHaveLength(active.length + 1);
    expect(text).toMatch(/^Foundry 1[34]\.\d+, dnd5e [\d.]+, house-rules-5e [\d.]+\n/);
    expect(table.world.writes).toEqual([]);
  },
);

test("it notices that the system no longer fires a hook", async () => {
  await table.rules("critical-hits", "exploding-damage", "breather");
  table.dice.strict = false;
  takeAway(gm.Hooks.events, "dnd5e.postDamageRollConfiguration");
  expect((await failures()).map(({ id }) => id)).toEqual(["critical-hits", "exploding-damage"]);
});

test("a rule whose dependency is missing stands down and tells the GM; the rest carry on", async () => {
  takeAway(gm.CONFIG.Actor.documentClass.prototype, "rollHitDie");
  await table.rules("breather", "exploding-damage");
  expect(gm.notices).toEqual([expect.stringMatching(/Breather is not running.*rollHitDie/)]);
  expect([Object.keys(gm.CONFIG.DND5E.restTypes), gm.api.rules().find(({ id }) => id === "breather").on]).toEqual([
    ["short", "long"],
    false,
  ]);
  expect(await rollDamage(gm, await table.actor(fighter()), "Longsword", [8, 1])).toEqual({ slashing: 13 });
  table.dice.strict = false;
  expect(await failures()).toEqual([{ id: "breather", ok: false, text: expect.stringContaining("rollHitDie") }]);
});

test("at start-up too", async () => {
  await table.rules("initiative-slots", "exploding-damage");
  table.packages.addModule(fileURLToPath(new URL("../fixtures/saboteur", import.meta.url)));
  onTestFinished(() => {
    table.packages.modules.pop();
    gm.discard();
  });
  await gm.reload();
  expect(gm.notices).toEqual([expect.stringMatching(/Initiative slots is not running.*getTimeDelta/)]);
  expect(
    gm.api
      .rules()
      .filter(({ on }) => on)
      .map(({ id }) => id),
  ).toEqual(["exploding-damage"]);
});

test("a rule that throws on a player's client is reported to the GM by name, and the roll and other rules go on", async () => {
  await table.rules("critical-hits", { "exploding-damage": { options: { onCriticals: true } } });
  const hero = await table.actor(fighter(), { owner: ana });
  const id = ana.Hooks.on(
    "dnd5e.preRollDamage",
    (config) => void (config.rolls[0].options.critical = { bonusDamage: "((" }),
  );
  onTestFinished(() => ana.Hooks.off("dnd5e.preRollDamage", id));
  expect(await rollDamage(ana, hero, "Longsword", [8, 1], { isCritical: true })).toEqual({ slashing: 13 });
  expect([table.takeErrors().length, gm.notices]).toEqual([1, [expect.stringContaining("Critical hits hit an error")]]);
});
