// Which fight, which turn, and who may react, at a table that does not play in a straight line.
import { describe, expect, test } from "vitest";
import { fighter, goblin } from "../../fixtures/creatures.js";
import { characterClass, feature, longsword, spell } from "../../fixtures/items.js";
import { transform } from "../../support/shapes.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { back, combatant, current, fightOf, fill, next, recordTurns, skip, starts } from "./fight.js";

const use = (who, name) => ana.do(ana.activity(who, name).use({ subsequentActions: false }, { ...NO_DIALOG }));
const offers = () => gm.all('[data-hr-action="reply"]').length;

async function attack(who, face) {
  dice(face);
  await ana.do(ana.activity(who, "Longsword").rollAttack({}, { ...NO_DIALOG }));
}

describe("a fight left open on an old map", () => {
  test("the new fight counts, for the turn record and for fumbles", async () => {
    await table.rules({ "fumble-opening": "first-attack" });
    const ilsa = await table.actor(fighter(), { owner: ana });
    await table.fight([[await table.place(ilsa), 10]]);
    await attack(ilsa, 12);

    const scene = await gm.do(gm.scope.Scene.create({ name: "Crypt", ownership: { default: 2 } }));
    await gm.do(scene.activate());
    await table.fight([
      [await table.place(ilsa), 10],
      [await table.place(goblin(), { at: [1, 0] }), 5],
    ]);
    expect(gm.api.turnRecord(ilsa).attacks).toBe(0);
    await attack(ilsa, 1);
    expect([gm.api.turnRecord(ilsa).attacks, offers()]).toEqual([1, 1]);
  });
});

describe("what forbids a reaction", () => {
  async function ambush() {
    await table.rules({ "fumble-opening": "any-weapon" });
    const ilsa = await table.place(fighter(), { owner: ana });
    const foe = await table.place(goblin(), { at: [1, 0] });
    await table.fight([
      [ilsa, 10],
      [foe, 5],
    ]);
    return { ilsa, foe };
  }

  test.each([
    ["legacy", 0],
    ["modern", 1],
  ])(
    "under the %s rules a surprised goblin has %i replies before its first turn, and one after",
    async (rules, count) => {
      await gm.do(gm.game.settings.set("dnd5e", "rulesVersion", rules));
      const { ilsa, foe } = await ambush();
      await gm.do(foe.actor.toggleStatusEffect("surprised", { active: true }));
      await attack(ilsa, 1);
      expect(offers()).toBe(count);
      await skip(2);
      expect(gm.api.turnRecord(foe.actor).reaction).toBe(true);
    },
  );

  test("the stunned have none", async () => {
    const { foe } = await ambush();
    await gm.do(foe.actor.toggleStatusEffect("stunned", { active: true }));
    expect(gm.api.turnRecord(foe.actor).reaction).toBe(false);
  });

  test("nor has a creature under Slow, until it ends", async () => {
    const { ilsa, foe } = await ambush();
    const data = REAL ? await table.compendium("dnd5e.spells", "Slow") : spell("Slow", 3, { type: "utility" });
    const [slow] = await ilsa.actor.createEmbeddedDocuments("Item", [data]);
    const [effect] = await gm.do(
      foe.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Slow", origin: slow.uuid }]),
    );
    await attack(ilsa, 1);
    expect(offers()).toBe(0);
    await gm.do(effect.delete());
    expect(gm.api.turnRecord(foe.actor).reaction).toBe(true);
  });
});

describe("nobody gets a second turn, or loses one", () => {
  const CASTER = { changes: { Pim: { items: [spell("Fireball", 0, { type: "utility" })] } } };

  test("after Fireball it is too late for You first", async () => {
    await table.rules("you-first");
    await fightOf({ Pim: 18, Ilsa: 12 }, CASTER);
    await use(combatant("Pim"), "Fireball");
    expect(ana.find('[data-hr-action="yieldTo"]')).toBeNull();
    await expect(ana.api.letAllyGoFirst(combatant("Pim", ana), combatant("Ilsa", ana))).rejects.toThrow(
      "before acting",
    );
  });

  test("after Fireball only the GM can give the slot back", async () => {
    await table.rules("initiative-slots");
    await fightOf({ Pim: 18, Ilsa: 12 }, CASTER);
    await fill("Pim", ana);
    await use(combatant("Pim"), "Fireball");
    await expect(ana.do(ana.api.giveSlotBack(combatant("Pim", ana)))).rejects.toThrow("has acted");
    await gm.do(gm.api.giveSlotBack(combatant("Pim")));
    expect(gm.find(".hr-slots-open")).not.toBeNull();
  });

  test("an attack still counts after a change of shape", async () => {
    await table.rules("you-first");
    await fightOf({ Ilsa: 18, Pim: 12 });
    await attack(combatant("Ilsa"), 12);
    const shape = await transform(gm, combatant("Ilsa"), goblin());
    expect(gm.api.turnRecord(shape).attacks).toBe(1);
  });

  test("the one who rolled 3 takes the first slot, and slots go off: the other four still act", async () => {
    await table.rules("initiative-slots");
    const combat = await fightOf({ Pim: 20, Snag: 15, Oren: 12, Ogre: 8, Ilsa: 3 });
    await fill("Ilsa", ana);
    const turns = recordTurns();
    await table.rules({ "initiative-slots": false });
    await skip(4);
    expect([combat.round, starts(turns)]).toEqual([1, ["Pim", "Snag", "Oren", "Ogre"]]);
    await next();
    expect([combat.round, turns.slice(-2)]).toEqual([2, ["end Ogre", "start Pim"]]);
    expect(ana.game.combat.turns.map(({ initiative }) => initiative)).toEqual([20, 15, 12, 8, 3]);
  });

  test("Burst of speed goes off after the rusher has gone first: the others still act", async () => {
    await table.rules("burst-of-speed");
    const combat = await fightOf({ Snag: 14, Ogre: 13, Pim: 11 });
    await skip(2);
    await ana.do(ana.api.rush(combatant("Pim", ana)));
    const turns = recordTurns();
    await table.rules({ "burst-of-speed": false });
    await skip(2);
    expect([combat.round, starts(turns)]).toEqual([2, ["Snag", "Ogre"]]);
  });
});

describe.each([false, true])("a rush and the GM's other buttons (slots: %s)", (slots) => {
  const winded = () => combatant("Pim").actor.statuses.has("hrWinded");

  async function rushInRoundOne() {
    await table.rules("burst-of-speed", { "initiative-slots": slots });
    const combat = await fightOf({ Snag: 20, Pim: 11, Ogre: 3 });
    if (slots) await fill("Snag");
    await next();
    await ana.do(ana.api.rush(combatant("Pim", ana)));
    return combat;
  }

  async function playTo(combat, round, name) {
    while (combat.round < round || current() !== name || gm.find(".hr-slots-open"))
      await (gm.find(".hr-slots-open") ? fill("Snag") : next());
  }

  test("Previous Round from round 3: not winded in round 2, and winded again in round 3", async () => {
    const combat = await rushInRoundOne();
    await playTo(combat, 3, "Pim");
    expect(winded()).toBe(true);
    await gm.do(combat.previousRound());
    expect([combat.round, winded()]).toEqual([2, false]);
    await playTo(combat, 3, "Pim");
    expect(winded()).toBe(true);
  });

  test("Next Round over the turn in round 3 does not spare them", async () => {
    const combat = await rushInRoundOne();
    await playTo(combat, 3, "Snag");
    await gm.do(combat.nextRound());
    await playTo(combat, 4, "Pim");
    expect(winded()).toBe(true);
  });

  test("Previous Turn takes the rush back, and it can be made again", async () => {
    const combat = await rushInRoundOne();
    await back();
    expect([current(), !!ana.find('[data-hr-action="rush"]')]).toEqual(["Pim", true]);
    await playTo(combat, 3, "Ogre");
    expect([combatant("Pim").initiative, winded()]).toEqual([11, false]);
  });
});

describe("names and arguments", () => {
  test("a refusal or a card names no secret ally", async () => {
    await table.rules("you-first", "initiative-slots");
    await fightOf({ Pim: 18, Assassin: 12, Ilsa: 3 }, { tokens: { Assassin: { hidden: true, disposition: 1 } } });
    const asked = [ana.api.letAllyGoFirst(combatant("Pim", ana), combatant("Assassin", ana))];
    asked.push(ana.api.fillSlot(combatant("Assassin", ana)));
    const reasons = (await ana.do(Promise.allSettled(asked))).map(({ reason }) => reason.message);
    expect(reasons.join()).not.toContain("Assassin");
  });

  test("readied attacks go by the token's name, and follow a change of shape", async () => {
    await table.rules("readied-extra-attack");
    const items = [characterClass("Fighter", 5, "d10"), longsword(), feature("Extra Attack")];
    const token = await table.place(fighter({ items }), { owner: ana, name: "Hooded stranger" });
    await ana.do(ana.api.readyAttacks(ana.actor(token)));
    expect(ana.text(".hr-card", ana.card())).toContain("Hooded stranger readies");
    await table.fight([
      [await table.place(goblin(), { at: [3, 0] }), 20],
      [token, 10],
    ]);
    await transform(gm, token, goblin());
    await next();
    const readied = gm.game.actors.filter(({ statuses }) => statuses.has("hrReadied"));
    expect(readied.map(({ name }) => name)).toEqual([]);
  });

  test.each([[undefined], ["Pim"]])("each function rejects %s in words", async (given) => {
    await table.rules("initiative-slots", "you-first", "burst-of-speed", "readied-extra-attack");
    for (const name of ["fillSlot", "fillSlots", "giveSlotBack", "setSide", "letAllyGoFirst", "rush"])
      await expect(gm.api[name](given), name).rejects.toThrow(/combatant/);
    await expect(gm.api.readyAttacks(given)).rejects.toThrow(/actor/i);
  });
});
