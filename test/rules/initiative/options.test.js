import { describe, expect, onTestFinished, test } from "vitest";
import { characterClass, feature, scimitar, spell } from "../../fixtures/items.js";
import { ana, combatantData, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import {
  combatant,
  current,
  fightOf,
  fill,
  next,
  openSlot,
  order,
  placeNamed,
  recordTurns,
  row,
  skip,
  starts,
} from "./fight.js";

const strip = () => gm.all("#combat .hr-slot").map(({ dataset, textContent }) => `${dataset.side} ${textContent}`);
const slots = (options) => table.rules({ "initiative-slots": { options } });
const FIGHT = { Pim: 18, Snag: 15, Ogre: 12, Ilsa: 2 };

describe("initiative-slots", () => {
  test.each([
    ["best", ["players 18", "players 18", "gm 15", "gm 15"]],
    ["average", ["gm 14", "gm 14", "players 10", "players 10"]],
  ])("each side acts as one block, placed by its %s roll", async (blocksBy, expected) => {
    await slots({ blocks: true, blocksBy });
    await fightOf(FIGHT);
    expect(strip()).toEqual(expected);
  });

  test("a block that has begun finishes before a faster newcomer, whose side leads the next round", async () => {
    await slots({ blocks: true });
    const turns = recordTurns();
    const combat = await fightOf({ Pim: 18, Snag: 15, Ilsa: 2 });
    await fill("Ilsa", ana);
    await gm.do(combat.createEmbeddedDocuments("Combatant", [combatantData(await placeNamed("Wolf"), 25)]));
    await skip(2);
    await fill("Snag");
    await skip(2);
    expect([starts(turns), openSlot()]).toEqual([["Ilsa", "Pim", "Snag", "Wolf"], "GM’s slot 25 is open"]);
  });

  test.each([
    [false, ["Ilsa", "Snag", "Pim", "Grub"]],
    [true, ["Ilsa", "Pim", "Snag", "Grub"]],
  ])("monsters keep their rolled order, and a dead one's slot goes with it (blocks: %s)", async (blocks, expected) => {
    await slots({ monstersKeepOrder: true, blocks });
    const turns = recordTurns();
    await fightOf({ Pim: 18, Snag: 15, Ogre: 12, Ilsa: 9, Grub: 4 });
    await gm.do(combatant("Ogre").update({ defeated: true }));
    await fill("Ilsa", ana);
    await skip(3);
    expect(starts(turns)).toEqual(expected);
  });

  test("an open GM slot fills itself when the monsters come to keep their order; the chat card can be left out", async () => {
    await slots({ chatCard: false });
    await fightOf(FIGHT);
    expect([openSlot(ana), gm.game.messages.size]).toEqual(["Players’ slot 18 is open", 0]);
    await fill("Pim", ana);
    await next();
    await slots({ monstersKeepOrder: true });
    expect(current(ana)).toBe("Snag");
  });

  test("a turn sends as little in round 3 as in round 1, late in the round as early", async () => {
    await slots({ monstersKeepOrder: true });
    await fightOf({ Snag: 19, Grub: 18, Nib: 17, Fang: 16, Wart: 15, Mog: 14 });
    const sent = [];
    const hook = gm.Hooks.on("preUpdateCombat", (_combat, changes) => void sent.push(JSON.stringify(changes).length));
    onTestFinished(() => gm.Hooks.off("preUpdateCombat", hook));
    await skip(2);
    const early = Math.max(...sent);
    await skip(15);
    expect(Math.max(...sent)).toBeLessThanOrEqual(early * 1.2);
  });
});

describe("you-first", () => {
  const delay = (name, initiative) => ana.do(ana.api.delayTo(combatant(name, ana), initiative));
  const common = () => gm.do(gm.api.configure({ sets: { common: true } }));

  test("the common set delays in round 2, after an enemy, and everyone has one turn", async () => {
    await common();
    const combat = await fightOf({ Pim: 18, Snag: 15, Ogre: 3 });
    await skip(3);
    const turns = recordTurns();
    await ana.fill('[data-hr-action="yieldTo"]', combatant("Snag").id, row("Pim", ana));
    await skip(2);
    expect([combat.round, starts(turns), order(ana)]).toEqual([
      2,
      ["Snag", "Pim", "Ogre"],
      ["Snag 15", "Pim 14", "Ogre 3"],
    ]);
    await expect(delay("Pim", 1)).rejects.toThrow("before acting");
  });

  test("a typed number: above the next keeps the turn, the same goes after it, and a higher one is refused", async () => {
    await common();
    await fightOf({ Pim: 18, Snag: 15 });
    const turns = recordTurns();
    for (const wrong of [18, 19, "soon"]) await expect(delay("Pim", wrong)).rejects.toThrow("a number below 18");
    await ana.fill('[data-hr-action="yieldTo"]', "number", row("Pim", ana));
    await ana.fill('dialog [name="initiative"]', "16");
    await ana.click('dialog [data-action="ok"]');
    expect([current(), combatant("Pim").initiative, turns]).toEqual(["Pim", 16, []]);
    await delay("Pim", 15);
    expect([current(), turns]).toEqual(["Snag", ["start Snag"]]);
  });

  test("by default there is no free number, and monsters delay only if the rule is for them", async () => {
    await table.rules("you-first");
    await fightOf({ Snag: 20, Pim: 18, Grub: 3 });
    const yieldTo = () => gm.do(gm.api.letAllyGoFirst(combatant("Snag"), combatant("Grub")));
    await expect(delay("Pim", 5)).rejects.toThrow("just below an ally’s");
    await expect(yieldTo()).rejects.toThrow("not for Snag");
    await table.rules({ "you-first": { options: { appliesTo: "everyone" } } });
    await yieldTo();
    expect(current()).toBe("Pim");
  });

  test("with slots and a rush, round 2's slot moves to the number that was asked for", async () => {
    await common();
    await table.rules("initiative-slots", "burst-of-speed");
    await fightOf({ Snag: 14, Pim: 11 });
    await next();
    await ana.click('[data-hr-action="rush"]');
    expect([current(), combatant("Pim").initiative]).toEqual(["Pim", 16]);
    await delay("Pim", 9);
    expect([gm.game.combat.round, current(), strip()]).toEqual([2, "Snag", ["gm 14", "players 9"]]);
  });
});

describe("burst-of-speed", () => {
  const burst = (options) => table.rules({ "burst-of-speed": { options } });

  test("the bonus is a formula, and with slots the raised slot can be left open", async () => {
    await burst({ bonus: "@prof * 2", firstClaim: false });
    await table.rules("initiative-slots");
    await fightOf({ Ilsa: 12, Pim: 10 });
    await fill("Ilsa");
    await next();
    expect(ana.text('[data-hr-action="rush"]', row("Pim", ana))).toBe("Rush +6");
    await ana.click('[data-hr-action="rush"]');
    expect(openSlot(ana)).toBe("Players’ slot 16 is open");
  });

  test("each penalty is a switch", async () => {
    const none = { disadvantage: false, halfSpeed: false, noBonusActions: false, noFeatures: false };
    await burst({ ...none, noSpells: true, freeTurns: 0 });
    const cunning = feature("Cunning Action", { type: "utility", activation: { type: "bonus", override: true } });
    const items = [characterClass("Rogue", 5, "d8"), scimitar(), cunning, spell("Light", 0, { type: "utility" })];
    await fightOf({ Pim: 11 }, { changes: { Pim: { items } } });
    await ana.click('[data-hr-action="rush"]');
    const pim = combatant("Pim", ana).actor;
    const use = async (name) =>
      !!(await ana.do(ana.activity(pim, name).use({ subsequentActions: false }, { ...NO_DIALOG })));
    dice(17);
    const [attack] = await ana.do(ana.activity(pim, "Scimitar").rollAttack({}, { ...NO_DIALOG }));
    expect([pim.statuses.has("hrWinded"), attack.total, pim.system.attributes.movement.walk]).toEqual([true, 23, 30]);
    expect([await use("Cunning Action"), await use("Light")]).toEqual([true, false]);
  });
});

test("readied-extra-attack can be kept to the monsters", async () => {
  await table.rules({ "readied-extra-attack": { options: { appliesTo: "monsters" } } });
  const ilsa = await placeNamed("Ilsa", { changes: { Ilsa: { items: [feature("Extra Attack")] } } });
  expect(ana.find('[data-entry="ready"]', await ana.openSheet(ilsa))).toBeNull();
  await expect(ana.do(ana.api.readyAttacks(ana.actor(ilsa)))).rejects.toThrow("not for Ilsa");
});
