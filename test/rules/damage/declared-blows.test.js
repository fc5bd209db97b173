import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin } from "../../fixtures/creatures.js";
import { characterClass, feature, longsword, shortbow, sneakAttack } from "../../fixtures/items.js";
import { applyDamage, attackFromCard, damageFromCard, rollDamage } from "../../support/rolls.js";
import { transform } from "../../support/shapes.js";
import { ana, ben, DND5E, gm, REAL, table } from "../../support/table.js";

const OFFER = '[data-hr-action="makeCritical"]';
let hero, foe;

/** Ilsa, with Strength +3 and so +6 to hit, has targeted a goblin. */
async function setUp(changes = {}) {
  const items = [characterClass("Fighter", 5, "d10"), longsword(), shortbow(), sneakAttack()];
  hero = await table.place(fighter({ items, "system.abilities.str.value": 16, ...changes }), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
  await ana.target(foe);
}

const exhaustion = () => hero.actor.system.attributes.exhaustion;
const state = (token = foe) => ["dead", "stable", "unconscious"].filter((status) => token.actor.statuses.has(status));

describe("exhausting-critical", () => {
  beforeEach(() => table.rules("exhausting-critical", { "critical-hits": "double-total" }));

  test("the button, clicked twice, gives one critical and two levels", async () => {
    await setUp();
    const { usage, attack } = await attackFromCard(ana, hero, "Longsword", [12]);
    for (const seat of [ana, ana]) seat.get(OFFER, seat.card(attack)).click();
    void gm.api.makeCritical(gm.own(attack));
    await table.settle();
    expect([exhaustion(), ana.find(OFFER), gm.notes(attack)]).toEqual([
      2,
      null,
      ["Exhausting critical A critical hit, for two levels of exhaustion."],
    ]);
    expect((await damageFromCard(ana, usage, [6])).rolls[0].total).toBe(18);
    const next = await attackFromCard(ana, hero, "Longsword", [19]);
    expect((await damageFromCard(ana, next.usage, [6])).rolls[0].total).toBe(9);
  });

  test("it is absent on a miss, a critical, a monster's hit, for other players, and after the damage", async () => {
    await ben.join();
    await setUp();
    for (const face of [8, 20]) await attackFromCard(ana, hero, "Longsword", [face]);
    await attackFromCard(gm, foe, "Scimitar", [19]);
    expect(gm.find(OFFER)).toBeNull();
    const { usage, attack } = await attackFromCard(ana, hero, "Longsword", [9]);
    expect([!!ana.find(OFFER), ben.find(OFFER)]).toEqual([true, null]);
    await expect(ben.api.makeCritical(ben.own(attack))).rejects.toThrow("that you own");
    await damageFromCard(ana, usage, [1]);
    await expect(ana.api.makeCritical(attack)).rejects.toThrow("only before its damage");
    expect([ana.find(OFFER), exhaustion()]).toEqual([null, 0]);
  });

  test("it is the player's choice, and the GM's once that player has left", async () => {
    await setUp();
    await attackFromCard(ana, hero, "Longsword", [12]);
    expect(gm.find(OFFER)).toBeNull();
    await ana.leave();
    await gm.click(OFFER);
    expect(exhaustion()).toBe(2);
  });

  test("its player can undo it until the damage is rolled, and exhaustion gained since stays", async () => {
    await setUp();
    const { usage, attack } = await attackFromCard(ana, hero, "Longsword", [12]);
    await ana.click(OFFER);
    await gm.do(hero.actor.update({ "system.attributes.exhaustion": 3 }));
    await ana.click('[data-hr-action="undo"]', ana.card(attack));
    expect([exhaustion(), ana.notes(attack)]).toEqual([1, []]);

    await ana.click(OFFER);
    expect((await damageFromCard(ana, usage, [6])).rolls[0].total).toBe(18);
    await expect(ana.api.undo(ana.own(attack))).rejects.toThrow("Its damage has been rolled");
    await gm.do(gm.api.undo(gm.own(attack)));
    expect(exhaustion()).toBe(1);
  });

  test("it works with no GM and no target", async () => {
    await setUp();
    await ana.target();
    await gm.leave();
    await attackFromCard(ana, hero, "Longsword", [3]);
    await ana.click(OFFER);
    expect(await rollDamage(ana, hero, "Longsword", [6])).toEqual({ slashing: 18 });
  });

  test("it asks again when it would kill, counting what is owed, or would be lethal after all", async () => {
    await table.rules("non-lethal", "deaths-door");
    await setUp({ "flags.house-rules-5e.exhaustionOwed": 4 });
    await attackFromCard(ana, hero, "Longsword", [12]);
    await ana.click('[data-hr-action="once"]');
    await ana.click(OFFER);
    expect(ana.text("dialog")).toMatch(/owes 4 more: another two will kill them.*always lethal/);
    await ana.click('dialog [data-action="no"]');
    expect(exhaustion()).toBe(0);
    await ana.click(OFFER);
    await ana.click('dialog [data-action="yes"]');
    expect(exhaustion()).toBe(2);
  });
});

describe("non-lethal", () => {
  beforeEach(() => table.rules("non-lethal"));

  async function strike(item = "Longsword", face = 12, faces = [8], target = foe) {
    const { usage } = await attackFromCard(ana, hero, item, [face]);
    const damage = await damageFromCard(ana, usage, faces);
    await applyDamage(damage, target);
    return damage;
  }

  test("declared on the sheet for one roll, it knocks out; the next roll kills", async () => {
    if (DND5E === 6) await gm.do(gm.game.settings.set("dnd5e", "autoApplyDowned", "all"));
    await setUp();
    const other = await table.place(foe.baseActor, { at: [0, 1] });
    await table.fight([
      [hero, 9],
      [foe, 5],
      [other, 2],
    ]);
    await ana.click('[data-entry="nonLethal"]', await ana.openSheet(hero));
    const damage = await strike();
    expect([state(), foe.combatant.isDefeated, ana.notes(damage)]).toEqual([
      ["stable", "unconscious"],
      true,
      ["Non-lethal damage At 0 hit points the target is knocked out."],
    ]);
    expect(ana.text(ana.card())).toContain("Goblin is knocked out");
    await ana.target(other);
    await strike("Longsword", 12, [8], other);
    expect(state(other)).toEqual(["dead"]);
  });

  test("standing against one creature, it spares only that one until withdrawn", async () => {
    await setUp();
    const others = [await table.place(foe.baseActor, { at: [0, 1] }), await table.place(foe.baseActor, { at: [1, 1] })];
    const sheet = await ana.openSheet(hero);
    await ana.target(foe, others[1]);
    await ana.click('[data-entry="spareTarget"]', sheet);
    await ana.click('[data-entry="sparing1"]', sheet);
    for (const target of [...others, foe]) {
      await ana.target(target);
      await strike("Longsword", 12, [8], target);
    }
    expect([...others, foe].map((token) => state(token))).toEqual([["dead"], ["dead"], ["stable", "unconscious"]]);
  });

  test("the GM undoes a knock-out from its card", async () => {
    await setUp();
    await table.fight([[foe, 5]]);
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    await strike();
    expect([gm.text(gm.card()), ana.find('[data-hr-action="undo"]')]).toEqual([
      expect.stringContaining("Non-lethal damage Goblin is knocked out"),
      null,
    ]);
    await gm.click('[data-hr-action="undo"]', gm.card());
    expect([state(), foe.actor.system.attributes.hp.value, foe.combatant.isDefeated]).toEqual([[], 7, false]);
  });

  test("a declaration after the roll changes nothing", async () => {
    await setUp();
    const { usage } = await attackFromCard(ana, hero, "Longsword", [12]);
    const damage = await damageFromCard(ana, usage, [8]);
    expect(ana.find('[data-hr-action="once"]')).toBeNull();
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    await applyDamage(damage, foe);
    expect(state()).toEqual(["dead"]);
  });

  test("an unfit 1d8+3 weapon, declared, deals 4, and nothing explodes", async () => {
    await table.rules("exploding-damage");
    await setUp();
    await gm.fill('[data-hr-action="unfit"]', true, await gm.openSheet(gm.item(hero, "Longsword")));
    expect(await rollDamage(ana, hero, "Longsword", [5])).toEqual({ slashing: 8 });
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    expect(await rollDamage(ana, hero, "Longsword", [])).toEqual({ slashing: 4 });
  });

  test.each([
    ["a critical hit", "Longsword", 20, [8, 8], "A critical hit is always lethal."],
    ["a shot", "Shortbow", 15, [6], "Only a melee attack can be held back; this one is lethal."],
  ])("%s is lethal, and the card says why", async (name, item, face, faces, reason) => {
    await setUp();
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    const damage = await strike(item, face, faces);
    expect([state(), ana.notes(damage)]).toEqual([["dead"], [`Non-lethal damage ${reason}`]]);
  });

  test("no card offers it for a blow that cannot be held back: a natural 20, a bought critical, a natural 1", async () => {
    await table.rules("exhausting-critical");
    await setUp();
    const offers = () => ana.all('[data-hr-action="once"], [data-hr-action="standing"]').length;
    for (const face of [20, 1]) {
      await attackFromCard(ana, hero, "Longsword", [face]);
      expect([face, offers()]).toEqual([face, 0]);
    }
    await attackFromCard(ana, hero, "Longsword", [12]);
    expect(offers()).toBe(2);
    await ana.click(OFFER);
    expect(offers()).toBe(0);
  });

  test.each([
    [{ name: "Hooded stranger", actorLink: true }, "Hooded stranger"],
    [{ disposition: -2 }, "someone"],
  ])("a token %o is known by what players see of it", async (token, name) => {
    await setUp();
    const duke = await table.place(goblin({ name: "Duke Varro" }), { at: [0, 1], ...token });
    await ana.target(duke);
    const sheet = await ana.openSheet(hero);
    await ana.do(ana.api.declareNonLethal(ana.actor(hero), ana.actor(duke)));
    await strike("Longsword", 12, [8], duke);
    expect(ana.text(ana.card()).toLowerCase()).toContain(`${name.toLowerCase()} is knocked out`);
    expect(JSON.stringify([ana.lastMessage, ana.actor(hero).flags]) + ana.text(sheet)).not.toContain("Varro");
  });

  test("a creature that is spared stays so in another shape", async () => {
    await setUp();
    const druid = await table.place(goblin({ name: "Druid" }), { at: [0, 1], actorLink: true });
    await ana.do(ana.api.declareNonLethal(ana.actor(hero), ana.actor(druid)));
    await transform(gm, druid, goblin({ name: "Wolf" }), { keepHP: true });
    await ana.target(druid);
    const damage = await strike("Longsword", 12, [1], druid);
    expect(ana.notes(damage)).toEqual(["Non-lethal damage At 0 hit points the target is knocked out."]);
  });

  test("the GM can allow more than melee", async () => {
    await table.rules({ "non-lethal": { options: { meleeOnly: false } } });
    await setUp();
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    await strike("Shortbow", 15, [6]);
    expect(state()).toEqual(["stable", "unconscious"]);
  });

  test("Sneak Attack goes with the blow that it rides on", async () => {
    await setUp();
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    await strike("Longsword", 12, [1]);
    await rollDamage(ana, hero, "Sneak Attack", [6, 6, 6]);
    await applyDamage(ana.lastMessage, foe);
    expect(state()).toEqual(["stable", "unconscious"]);
  });

  const rage = { ...feature("Rage"), effects: [{ name: "Rage", transfer: true, disabled: true }] };
  test.each([null, ...(REAL ? ["dnd5e.classfeatures", "dnd5e.classes24"] : [])])(
    "a raging attacker cannot declare it (%s)",
    async (pack) => {
      await setUp({ items: [pack ? await table.compendium(pack, "Rage") : rage] });
      const declare = () => ana.do(ana.api.declareNonLethal(ana.actor(hero)));
      await declare();
      const [effect] = ana.item(hero, "Rage").effects;
      await ana.do(
        effect.transfer
          ? effect.update({ disabled: false })
          : ana
              .actor(hero)
              .createEmbeddedDocuments("ActiveEffect", [
                { ...effect.toObject(), disabled: false, origin: effect.uuid },
              ]),
      );
      await expect(declare()).rejects.toThrow("Ilsa is raging");
    },
  );
});

test("a button on the card of a token that has been deleted says that it is gone", async () => {
  await table.rules("non-lethal");
  const attacker = await table.place(goblin());
  await attackFromCard(gm, attacker, "Scimitar", [12]);
  await gm.do(attacker.delete());
  await gm.click('[data-hr-action="once"]');
  expect(gm.notices).toEqual(["That no longer exists."]);
});
