// The features, conditions and ways of taking damage that meet a fall.
import { beforeEach, describe, expect, test } from "vitest";
import { cleric } from "../../fixtures/creatures.js";
import { healersKit, relentlessEndurance, spareTheDying, ward } from "../../fixtures/dying.js";
import { spell } from "../../fixtures/items.js";
import { ana, ben, gm, REAL, table } from "../../support/table.js";
import { answer, card, frailHero, hitPoints, hurt, marks, ROLL, sheetTally, typeHitPoints, use } from "./support.js";

let hero;
const has = (status) => gm.actor(hero).statuses.has(status);
const learn = (who, data) => gm.do(gm.actor(who).createEmbeddedDocuments("Item", [data]));
const standing = () => [hitPoints(hero), marks(hero), has("prone"), ana.all(ROLL), ana.find(card("fall"))];
const STANDS = [1, [], false, [], null];

beforeEach(async () => {
  await table.rules("deaths-door");
  hero = await frailHero({ items: [ward()] });
});

describe("what leaves a creature at 1 hit point", () => {
  test.each(["dnd5e.preApplyDamage", "preUpdateActor"])("another module, in %s", async (hook) => {
    const path = "system.attributes.hp.value";
    gm.Hooks.once(hook, (_actor, changes, updates) => {
      if (hook === "preUpdateActor") gm.foundry.utils.setProperty(changes, path, 1);
      else updates[path] = 1;
    });
    await hurt(hero, 60);
    expect(standing()).toEqual(STANDS);
  });

  test("Death Ward, once, however great the blow", async () => {
    const data = REAL ? await table.compendium("dnd5e.spells24", "Death Ward") : spell("Death Ward", 4, {});
    const [source] = await learn(await table.actor(cleric()), data);
    const effect = { name: "Protection from Death", origin: (source.effects.contents[0] ?? source).uuid };
    await gm.do(gm.actor(hero).createEmbeddedDocuments("ActiveEffect", [effect]));
    await hurt(hero, 60);
    expect(standing().slice(0, -1)).toEqual(STANDS.slice(0, -1));
    expect(ana.text(card("fall"))).toContain("Death Ward ends, and leaves Ilsa with 1 hit point");
    await hurt(hero, 1);
    expect(marks(hero)).toEqual(["unconscious"]);
  });

  test.each(["sheet", "card"])("Relentless Endurance, from the %s, keeps its feet and its spell", async (from) => {
    await learn(hero, REAL ? await table.compendium("dnd5e.races", "Relentless Endurance") : relentlessEndurance());
    await use(ana, hero, "Ward");
    await hurt(hero, 9);
    if (from === "sheet") await use(ana, hero, "Relentless Endurance");
    else await ana.click('[data-hr-action="endure"]');
    expect([...standing(), has("concentrating")]).toEqual([...STANDS, true]);
    await hurt(hero, 9);
    expect([marks(hero), ana.find('[data-hr-action="endure"]')]).toEqual([["unconscious"], null]);
  });
});

describe("a hit point maximum of 0 is death", () => {
  const drain = { key: "system.attributes.hp.tempmax", mode: 2, value: "-44" };
  test.each([
    ["damage to it", (actor) => actor.applyDamage([{ value: 44, type: "maximum" }])],
    ["an edit", (actor) => actor.update({ "system.attributes.hp.tempmax": -44 })],
    ["an effect", (actor) => actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Drained", changes: [drain] }])],
  ])("by %s", async (_name, change) => {
    await gm.do(change(gm.actor(hero)));
    expect([marks(hero), ana.all(ROLL), ana.all(card("fall")).length]).toEqual([["dead"], [], 1]);
    expect(ana.text(card("fall"))).toContain("Ilsa dies");
  });
});

describe("concentration", () => {
  beforeEach(() => use(ana, hero, "Ward"));

  test.each([
    ["a fall", () => hurt(hero, 5)],
    ["a death", () => hurt(hero, 60)],
    ["being marked dead", () => gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }))],
    ["being put to sleep", () => gm.do(gm.actor(hero).toggleStatusEffect("unconscious", { active: true }))],
  ])("ends with %s", async (_name, happen) => {
    expect(has("concentrating")).toBe(true);
    await happen();
    expect(has("concentrating")).toBe(false);
  });

  test("goes on for someone who stands on Death's Door, who was never unconscious", async () => {
    await hurt(hero, 5);
    await answer(ana, 15);
    expect([marks(hero), has("concentrating")]).toEqual([["hrDeathsDoor"], true]);
  });
});

test.each([
  ["Spare the Dying", spareTheDying, "dnd5e.spells"],
  ["Spare the Dying", spareTheDying, "dnd5e.spells24"],
  ["Healer's Kit", () => healersKit(1)],
  ["Healer's Kit", healersKit, "dnd5e.equipment24"],
])("%s stabilises the dying creature that is targeted (%#)", async (name, fixture, pack) => {
  await ben.join();
  const helper = await table.place(cleric(), { owner: ben, at: [1, 0] });
  await learn(helper, REAL && pack ? await table.compendium(pack, name) : fixture());
  await hurt(hero, 5);
  await ben.target(hero);
  await use(ben, helper, name);
  expect([marks(hero), ben.text(card("fall"))]).toEqual([["stable", "unconscious"], expect.stringContaining("stable")]);
});

describe("damage that is typed into the sheet", () => {
  test("-25 at 5 hit points is DC 25, and -3 at 0 is a failure", async () => {
    await typeHitPoints(ana, hero, "-25");
    expect(ana.text(card("question"))).toContain("DC 25");
    await typeHitPoints(ana, hero, "-3");
    expect(sheetTally(hero)).toEqual([0, 1]);
    await ana.fill('input[name="system.attributes.hp.temp"]', "2");
    expect(sheetTally(hero)).toEqual([0, 1]);
  });

  test("-49 is massive damage", async () => {
    await typeHitPoints(gm, hero, "-49");
    expect(marks(hero)).toEqual(["dead"]);
  });

  test("after a bare 0 the GM can correct the amount", async () => {
    const correct = async (amount) => {
      await gm.fill(`${card("fall")} [data-field="amount"]`, amount);
      await gm.click('[data-hr-action="correct"]');
    };
    await typeHitPoints(ana, hero, "0");
    expect([ana.text(card("question")), ana.find('[data-hr-action="correct"]')]).toEqual([
      expect.stringContaining("DC 5"),
      null,
    ]);
    await correct("2");
    expect(gm.notices.at(-1)).toContain("at least 5");
    await correct("25");
    expect([ana.all(ROLL).length, ana.text(card("question"))]).toEqual([1, expect.stringContaining("DC 25")]);
    await correct("49");
    expect([marks(hero), ana.all(ROLL)]).toEqual([["dead"], []]);
  });
});
