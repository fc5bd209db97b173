import { beforeEach, describe, expect, test } from "vitest";
import { characterClass, feature, potion, scimitar, sneakAttack, spell } from "../../fixtures/items.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import { back, combatant, current, fightOf, fill, next, openSlot, order, recordTurns, row, skip } from "./fight.js";

describe("you-first", () => {
  beforeEach(() => table.rules("you-first"));
  const drop = (name, ally, seat = ana) =>
    seat.do(seat.api.letAllyGoFirst(combatant(name, seat), combatant(ally, seat)));

  test("18 with an ally at 12 drops to 11, and the turn passes to the next in line", async () => {
    await fightOf({ Pim: 18, Snag: 15, Ilsa: 12, Ogre: 3 });
    const turns = recordTurns();
    expect(ana.all("option", row("Pim", ana)).map((option) => option.textContent)).toEqual([
      "Let an ally go first…",
      "After Ilsa (11)",
    ]);
    await ana.fill('[data-hr-action="yieldTo"]', combatant("Ilsa").id, row("Pim", ana));
    expect([order(ana), current(ana), turns]).toEqual([
      ["Snag 15", "Ilsa 12", "Pim 11", "Ogre 3"],
      "Snag",
      ["start Snag"],
    ]);
    expect(ana.text(ana.card())).toContain("Pim lets Ilsa go first, and drops to 11.");
  });

  test("while waiting for their turn, the current one is undisturbed", async () => {
    await fightOf({ Snag: 20, Pim: 18, Ilsa: 12 });
    await drop("Pim", "Ilsa");
    expect([order(), current()]).toEqual([["Snag 20", "Ilsa 12", "Pim 11"], "Snag"]);
  });

  test("an ally at 18 or 20, an enemy, and someone else's character are refused", async () => {
    await ben.join();
    await fightOf({ Snag: 22, Oren: 20, Pim: 18, Ilsa: 18, Ogre: 3 });
    for (const ally of ["Oren", "Ilsa"]) await expect(drop("Pim", ally)).rejects.toThrow(`${ally} is not lower`);
    await expect(drop("Pim", "Ogre")).rejects.toThrow("not an ally");
    await expect(drop("Oren", "Pim", ben)).rejects.toThrow("that you own");
    expect(combatant("Pim").initiative).toBe(18);
  });

  test("it is too late once they have attacked", async () => {
    await fightOf({ Pim: 18, Ilsa: 12 });
    dice(10);
    await ana.do(ana.activity(combatant("Pim"), "Scimitar").rollAttack({}, { ...NO_DIALOG }));
    await expect(drop("Pim", "Ilsa")).rejects.toThrow("before acting");
  });

  test("it is not offered after acting, or in round 2", async () => {
    await fightOf({ Pim: 18, Ilsa: 12 });
    for (const round of [1, 2]) {
      await next();
      expect([gm.game.combat.round, ana.find('[data-hr-action="yieldTo"]')]).toEqual([round, null]);
      await expect(drop("Pim", "Ilsa")).rejects.toThrow("only possible in round 1");
    }
  });

  test.each([false, true])("with slots it moves the slot of their own roll (claimed already: %s)", async (claimed) => {
    await table.rules("initiative-slots");
    await fightOf({ Pim: 18, Snag: 15, Ilsa: 12 });
    if (claimed) await fill("Pim", ana);
    await drop("Pim", "Ilsa");
    expect(current()).toBe("Snag");
    await next();
    expect(openSlot(ana)).toBe("Players’ slot 12 is open");
  });
});

test("someone who is unconscious can neither rush nor put off their turn", async () => {
  await table.rules("you-first", "burst-of-speed");
  await fightOf({ Pim: 18, Ilsa: 12 });
  const offers = () => ana.all('[data-hr-action="rush"], [data-hr-action="yieldTo"]').length;
  const knockOut = (active) => gm.do(combatant("Pim").actor.toggleStatusEffect("unconscious", { active }));
  await knockOut(true);
  await expect(ana.api.rush(combatant("Pim", ana))).rejects.toThrow("Pim cannot act");
  await expect(ana.api.letAllyGoFirst(combatant("Pim", ana), combatant("Ilsa", ana))).rejects.toThrow("Pim cannot act");
  expect([offers(), order(), current()]).toEqual([0, ["Pim 18", "Ilsa 12"], "Pim"]);
  await knockOut(false);
  expect(offers()).toBe(2);
});

describe("burst-of-speed", () => {
  beforeEach(() => table.rules("burst-of-speed"));
  const pim = (seat = gm) => combatant("Pim", seat).actor;
  const winded = () => pim().statuses.has("hrWinded");

  test("11 with Dexterity +3 is 16 in round 2, and the penalties come with the turn in round 3", async () => {
    const combat = await fightOf({ Snag: 14, Pim: 11, Ogre: 3 });
    expect(ana.find('[data-hr-action="rush"]')).toBeNull();
    await next();
    await ana.click('[data-hr-action="rush"]');
    expect([current(), order()]).toEqual(["Ogre", ["Snag 14", "Pim 11", "Ogre 3"]]);
    await next();
    expect([current(ana), order(ana), winded()]).toEqual(["Pim", ["Pim 16", "Snag 14", "Ogre 3"], false]);
    expect(ana.find('[data-hr-action="rush"]')).toBeNull();
    await expect(ana.api.rush(combatant("Pim", ana))).rejects.toThrow("already rushed");
    await skip(3);
    expect([combat.round, winded(), pim(ana).system.attributes.movement.walk]).toEqual([3, true, 15]);

    const actor = pim();
    await gm.do(combat.delete());
    expect([actor.statuses.has("hrWinded"), actor.system.attributes.movement.walk]).toEqual([false, 30]);
  });

  test.each([false, true])(
    "15, 14, 10: the last rushes and 16 goes first in the next round (slots: %s)",
    async (slots) => {
      await table.rules({ "initiative-slots": slots });
      const turns = recordTurns();
      await fightOf({ Ilsa: 15, Snag: 14, Pim: 10 }, { changes: { Pim: { "system.abilities.dex.value": 18 } } });
      if (slots) await fill("Ilsa");
      await skip(2);
      await ana.click('[data-hr-action="rush"]');
      expect([gm.game.combat.round, current(), combatant("Pim").initiative]).toEqual([2, "Pim", 16]);
      await skip(2);
      const round = (...names) => names.flatMap((name) => [`start ${name}`, `end ${name}`]);
      expect(turns).toEqual(round("Ilsa", "Snag", "Pim", "Pim", "Ilsa", "Snag").slice(0, -1));
    },
  );

  test("with slots the rusher can give their slot to another", async () => {
    await table.rules("initiative-slots");
    await fightOf({ Ilsa: 12, Pim: 10 });
    await fill("Ilsa");
    await next();
    await ana.click('[data-hr-action="rush"]');
    await ana.click('[data-hr-action="giveBack"]');
    expect(openSlot(ana)).toBe("Players’ slot 15 is open");
  });

  test("with the defeated skipped, the rusher still goes first", async () => {
    await gm.do(gm.game.settings.set("core", "combatTrackerConfig", { skipDefeated: true }));
    await fightOf({ Snag: 14, Ogre: 13, Pim: 11 });
    await gm.do(combatant("Snag").update({ defeated: true }));
    await skip(2);
    await ana.click('[data-hr-action="rush"]');
    expect([gm.game.combat.round, current()]).toEqual([2, "Pim"]);
  });

  test("going back a round, or switching the rule off, restores the order", async () => {
    await fightOf({ Snag: 14, Pim: 11 });
    await next();
    await ana.click('[data-hr-action="rush"]');
    await back();
    expect([order(), current()]).toEqual([["Snag 14", "Pim 11"], "Pim"]);
    await ana.click('[data-hr-action="rush"]');
    await skip(3);
    await table.rules({ "burst-of-speed": false });
    await skip(2);
    expect([order(ana), current(ana), winded()]).toEqual([["Snag 14", "Pim 11"], "Pim", false]);
  });

  test("the winded attack at disadvantage, without bonus actions or class features; the GM can overrule", async () => {
    const bonus = { type: "utility", activation: { type: "bonus", override: true } };
    const draught = potion();
    Object.values(draught.system.activities)[0].activation.type = "bonus";
    const items = [
      characterClass("Rogue", 5, "d8"),
      scimitar(),
      sneakAttack(),
      feature("Cunning Action", bonus),
      spell("Quick", 0, bonus),
      spell("Light", 0, { type: "utility" }),
      draught,
    ];
    await fightOf({ Pim: 11 }, { changes: { Pim: { items } } });
    await ana.click('[data-hr-action="rush"]');
    await next();

    dice(17, 4);
    const [attack] = await ana.do(ana.activity(pim(), "Scimitar").rollAttack({}, { ...NO_DIALOG }));
    expect([attack.total, ana.notes()]).toEqual([4 + 6, ["Burst of speed Disadvantage: winded from rushing"]]);

    const use = async (seat, name) =>
      !!(await seat.do(seat.activity(pim(), name).use({ subsequentActions: false }, { ...NO_DIALOG })));
    const used = [];
    for (const name of ["Sneak Attack", "Cunning Action", "Quick", "Light", "Potion of Healing"])
      used.push(await use(ana, name));
    expect(used).toEqual([false, false, false, true, true]);
    expect(ana.notices.at(-1)).toContain("has no bonus actions");
    expect(await use(gm, "Cunning Action")).toBe(true);

    await gm.click('[data-entry="winded"]', await gm.openSheet(pim()));
    await next();
    expect(await use(ana, "Sneak Attack")).toBe(true);
  });
});
