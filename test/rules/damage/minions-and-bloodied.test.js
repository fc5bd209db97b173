import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, ogre, wizard } from "../../fixtures/creatures.js";
import { feature } from "../../fixtures/items.js";
import { applyDamage, attackFromCard, damageFromCard, rollDamage } from "../../support/rolls.js";
import { ana, ben, cleo, dice, FOUNDRY, gm, NO_DIALOG, REAL, secondGM, table } from "../../support/table.js";

const hp = (who, seat = gm) => seat.actor(who).system.attributes.hp;
const points = (who, seat) => `${hp(who, seat).value}/${hp(who, seat).max}`;

async function minion(data = goblin(), options) {
  const token = await table.place(data, options);
  await gm.do(gm.api.setMinions(token));
  return token;
}

describe("minions", () => {
  beforeEach(() => table.rules("minions"));

  test("one of two unlinked goblins is made a minion; unmarking, or the rule going off, brings it back", async () => {
    const base = await table.actor(goblin());
    const [one, other] = [await table.place(base), await table.place(base, { at: [1, 0] })];
    await gm.do(one.actor.applyDamage(2));
    await gm.click('[data-entry="minion"]', await gm.openSheet(one));
    expect([points(one, ana), points(other), points(base)]).toEqual(["1/1", "7/7", "7/7"]);
    await gm.do(one.actor.applyDamage(0));
    await table.rules({ minions: false });
    expect(points(one, ana)).toBe("5/7");
    await table.rules("minions");
    expect(points(one, ana)).toBe("1/1");
    await gm.click('[data-entry="minion"]', await gm.openSheet(one));
    expect(points(one)).toBe("5/7");
  });

  test("twenty selected tokens are marked with one click, and a character among them is not", async () => {
    const base = await table.actor(goblin());
    const { scene } = gm.canvas;
    const data = (await base.getTokenDocument()).toObject();
    const tokens = await scene.createEmbeddedDocuments(
      "Token",
      Array.from({ length: 20 }, (_, index) => ({ ...data, x: 100 * index })),
    );
    const hero = await table.place(fighter(), { owner: ana, at: [0, 1] });
    await gm.select(...tokens, hero);
    await gm.click('[data-tool="houseRulesMinions"]');
    expect([...new Set(tokens.map((token) => points(token))), points(hero)]).toEqual(["1/1", "44/44"]);
    await expect(ana.api.setMinions(ana.own(tokens[0]), false)).rejects.toThrow("Only a GM");
  });

  test("the GM places a minion while three players are online: one write", async () => {
    await ben.join();
    await cleo.join();
    const base = await table.actor(goblin());
    await gm.do(gm.api.setMinions(base));
    table.world.writes.length = 0;
    const token = await table.place(base);
    expect([points(token, cleo), table.world.writes.length]).toEqual(["1/1", 1]);
  });

  test.each([
    [false, false, 5],
    ["roll-plus-max", true, 11],
    ["double-total", true, 10],
    [false, true, 9],
  ])("1d6+2 under %s, critical %s, deals %i with no dice", async (variant, isCritical, total) => {
    await table.rules("exploding-damage", { "critical-hits": variant });
    expect(await rollDamage(gm, await minion(), "Scimitar", [], { isCritical })).toEqual({ slashing: total });
    expect(gm.notes().at(-1)).toMatch(/^Minions Average damage/);
  });

  test("2d8+4 deals 13", async () => {
    expect(await rollDamage(gm, await minion(ogre()), "Greatclub", [])).toEqual({ bludgeoning: 13 });
  });

  test.each([
    [7, 1],
    [8, 0],
  ])("an attack that rolls %i against AC 15 leaves %i", async (face, left) => {
    const [target, hero] = [await minion(), await table.place(fighter(), { owner: ana, at: [1, 0] })];
    await ana.target(target);
    const { usage } = await attackFromCard(ana, hero, "Longsword", [face]);
    const damage = await damageFromCard(ana, usage, [3]);
    await applyDamage(damage, target);
    expect([hp(target).value, gm.notes(damage)]).toEqual([
      left,
      left ? ["Minions Missed, and takes nothing: Goblin."] : [],
    ]);
  });

  test("of two attacks from one card, the damage goes with the hit, and a second roll with the miss", async () => {
    const target = await minion();
    const hero = await table.place(fighter(), { owner: ana, at: [1, 0] });
    await ana.target(target);
    const { usage } = await attackFromCard(ana, hero, "Longsword", [15]);
    dice(2);
    await ana.do(ana.activity(hero, "Longsword").rollAttack({ event: { target: ana.card(usage) } }, { ...NO_DIALOG }));
    const first = await damageFromCard(ana, usage, [3]);
    const second = await damageFromCard(ana, usage, [3]);
    expect([gm.notes(first), gm.notes(second)]).toEqual([[], ["Minions Missed, and takes nothing: Goblin."]]);
    await applyDamage(first, target);
    expect(hp(target).value).toBe(0);
  });

  test("at 0 it is dead and defeated, with no rule about falling; healed, it is back", async () => {
    const target = await minion();
    await table.fight([[target, 10]]);
    const state = () => [target.actor.statuses.has("dead"), target.combatant.isDefeated];
    await gm.do(target.actor.applyDamage(3));
    expect(state()).toEqual([true, true]);
    await gm.do(target.actor.applyDamage(-3));
    expect(state()).toEqual([false, false]);
  });

  test("a non-lethal blow still only knocks it out", async () => {
    await table.rules("non-lethal");
    const target = await minion();
    const hero = await table.place(fighter(), { owner: ana, at: [1, 0] });
    await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
    await rollDamage(ana, hero, "Longsword", [3]);
    await applyDamage(ana.lastMessage, target);
    expect(["dead", "stable"].map((status) => target.actor.statuses.has(status))).toEqual([false, true]);
  });

  test("against one Fireball, saves are one click and those who pass take 0", async () => {
    const base = await table.actor(goblin());
    const tokens = [];
    for (const [index, name] of ["Snag", "Grub", "Nib"].entries())
      tokens.push(await minion(base, { name, at: [index, 0] }));
    const caster = await table.place(wizard(), { owner: ana, at: [9, 0] });
    const { message: usage } = await ana.do(
      ana.activity(caster, "Fireball").use({ subsequentActions: false, create: false }, { ...NO_DIALOG }),
    );
    const damage = await damageFromCard(ana, usage, Array(8).fill(3));
    await gm.select(...tokens);
    dice(13, 12, 20);
    await gm.click('[data-action="rollSave"]', gm.card(usage));
    expect([gm.notes(damage), ana.notes(damage)]).toEqual([["Minions Saved, and takes nothing: Snag and Nib."], []]);
    for (const token of tokens) await applyDamage(damage, token);
    expect(tokens.map((token) => hp(token).value)).toEqual([1, 0, 1]);

    const latecomer = await minion(base, { at: [4, 0] });
    await applyDamage(damage, latecomer, { multiplier: 0.5 });
    expect(hp(latecomer).value).toBe(1);
  });

  test("it has no legendary or lair actions", async () => {
    const items = ["legendary", "lair"].map((type) => feature(type, { type: "utility", activation: { type } }));
    const token = await minion(ogre({ items, "system.resources": { legact: { max: 3 }, lair: { value: true } } }));
    for (const { name } of items) await gm.do(gm.activity(token, name).use({}, { ...NO_DIALOG }));
    expect([gm.game.messages.size, gm.notices.length, token.actor.system.resources.legact.value]).toEqual([0, 2, 0]);
  });

  test.runIf(REAL).each([
    ["dnd5e.monsters", "Ogre", "Greatclub", 13],
    ["dnd5e.actors24", "Ogre", "Greatclub", 13],
  ])("the %s %s as shipped", async (pack, name, item, total) => {
    const token = await minion(await table.compendium(pack, name));
    expect([points(token), await rollDamage(gm, token, item, [])]).toEqual(["1/1", { bludgeoning: total }]);
  });
});

describe("bloodied", () => {
  const markers = (who, seat = ana) => seat.actor(who).effects.filter((effect) => effect.statuses.has("bloodied"));
  const setHP = (who, value, seat = gm) => seat.do(seat.actor(who).update({ "system.attributes.hp.value": value }));

  test.each([
    [50, 25, "player"],
    [7, 3, "none"],
    [7, 3, "all"],
  ])(
    "maximum %i: at %i and not above, with one marker that players see (system setting %s)",
    async (max, value, setting) => {
      await secondGM.join();
      await gm.do(gm.game.settings.set("dnd5e", "bloodied", setting));
      await table.rules("bloodied");
      const token = await table.place(goblin({ "system.attributes.hp": { value: max, max } }));
      await setHP(token, value + 1);
      expect([markers(token), gm.text('[data-entry="bloodied"]', await gm.openSheet(token))]).toEqual([
        [],
        `Bloodied at ${value}`,
      ]);
      await setHP(token, value);
      const onToken = ({ isTemporary, showIcon }) =>
        FOUNDRY === 13 ? isTemporary : showIcon === ana.CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS;
      expect(markers(token).map(onToken)).toEqual([true]);
      expect(gm.text('[data-entry="bloodied"]')).toBe(`Bloodied (${value} or less)`);
      await setHP(token, max);
      expect(markers(token)).toEqual([]);
    },
  );

  test("it follows the maximum, works with no GM, and hands the marker back to the system", async () => {
    const hero = await table.actor(fighter(), { owner: ana });
    await setHP(hero, 22);
    await table.rules("bloodied");
    expect(markers(hero).map(({ id }) => id)).toEqual(["houseRulesBloody"]);
    await gm.leave();
    await ana.do(ana.actor(hero).update({ "system.attributes.hp.max": 40 }));
    expect(markers(hero)).toEqual([]);
    await setHP(hero, 20, ana);
    await gm.join();
    await table.rules({ bloodied: false });
    expect(markers(hero).map(({ id }) => id)).toEqual(["dnd5ebloodied000"]);
  });

  test("a minion at 1 of 1 is not bloodied", async () => {
    await table.rules("bloodied", "minions");
    expect(markers(await minion(goblin({ "system.attributes.hp.value": 2 })))).toEqual([]);
  });
});
