import { beforeEach, describe, expect, test } from "vitest";
import { dagger } from "../../fixtures/attacks.js";
import { cleric, fighter, goblin, ogre, rogue, wizard } from "../../fixtures/creatures.js";
import { fireBolt, longsword, shortbow, sneakAttack } from "../../fixtures/items.js";
import { rollDamage } from "../../support/rolls.js";
import { ana, gm, table } from "../../support/table.js";
import { attack, confirm, DIALOG, move, openAttack, reasonsInDialog, rollFrom, suggested } from "./attacking.js";

let ilsa, pim, foe;

const set = (rule, options, variant) => table.rules({ [rule]: { options, variant } });

/** Ilsa has +7 to hit in melee. */
const total = async (faces, weapon = "Longsword") => (await attack(ana, ilsa, weapon, faces)).rolls[0].total;

beforeEach(async () => {
  const items = [...fighter().items.slice(0, 1), longsword(), dagger(), shortbow(), fireBolt(), sneakAttack()];
  ilsa = await table.place(fighter({ items }), { owner: ana, at: [4, 5] });
  foe = await table.place(goblin(), { at: [5, 5] });
  pim = await table.place(rogue(), { at: [6, 5] });
  await ana.target(foe);
});

describe("flanking as a bonus", () => {
  test("Common house rules give +2 and no advantage, said on targeting, in the dialog and on the card", async () => {
    await gm.do(gm.api.configure({ sets: { common: true } }));
    expect(ana.text(".hr-target-hints")).toBe("Goblin +2 in melee: flanking with Pim");
    await openAttack(ana, ilsa, "Longsword");
    expect([suggested(ana), reasonsInDialog(ana)]).toEqual(["normal", ["+2: flanking with Pim"]]);
    await confirm(ana, [10]);
    expect([ana.lastMessage.rolls[0].total, gm.notes()]).toEqual([19, ["Flanking +2: flanking with Pim"]]);
  });

  test.each([
    ["+1D4", [10, 3], 20],
    ["@prof", [10], 20],
    ["−1", [10], 16],
  ])("%s is added", async (bonus, faces, sum) => {
    await set("flanking", { bonus });
    expect(await total(faces)).toBe(sum);
  });

  test("it goes when the dagger is thrown", async () => {
    await set("flanking", { bonus: "2" });
    await openAttack(ana, ilsa, "Dagger");
    await ana.fill(`${DIALOG} [name=attackMode]`, "thrown");
    await confirm(ana, [10]);
    expect([ana.lastMessage.rolls[0].total, ana.notes()]).toEqual([17, []]);
  });

  test("a surrounded enemy gives more, or each ally does; against several targets the least counts", async () => {
    await set("flanking", { bonus: "2", surroundedBonus: "5" });
    expect(await total([10])).toBe(19);
    await table.place(cleric(), { at: [6, 4] });
    expect([await total([10]), ana.notes()]).toEqual([22, ["Flanking +5: surrounding it with Pim and Oren"]]);
    await set("flanking", { surroundedBy: 4 });
    expect(await total([10])).toBe(19);
    await set("flanking", { perAlly: true });
    expect([await total([10]), ana.notes()]).toEqual([21, ["Flanking +4: flanking with Pim and Oren"]]);
    await table.place(wizard(), { at: [2, 5] });
    await ana.target(foe, await table.place(goblin(), { at: [3, 5] }));
    expect(await total([10])).toBe(19);
  });

  test("it adds to the advantage of pressuring", async () => {
    await table.rules("pressuring", { flanking: { options: { bonus: "2" } } });
    expect(await total([3, 10])).toBe(19);
  });
});

test("flanking: corners need not count, and it can be for one side only", async () => {
  await set("flanking", { corners: false });
  expect(await total([3, 10])).toBe(17);
  await move(ilsa, [4, 4]);
  await move(pim, [6, 6]);
  expect([await total([3]), ana.api.flankingAllies(ilsa, foe).length]).toEqual([10, 0]);
  await set("flanking", { corners: true, appliesTo: "monsters" });
  expect([await total([3]), ana.find(".hr-target-hints")]).toEqual([10, null]);
});

test("pressuring: the counts, a bonus, and melee only", async () => {
  await set("pressuring", { medium: 3, large: 2, gargantuan: 1 });
  const pressuredAs = async (size) => {
    await gm.do(foe.actor.update({ "system.traits.size": size }));
    return ana.api.isPressured(foe);
  };
  expect([await pressuredAs("med"), await pressuredAs("huge"), await pressuredAs("grg")]).toEqual([false, true, true]);
  await set("pressuring", { bonus: "1", meleeOnly: true });
  expect([await total([10]), ana.notes()]).toEqual([18, ["Pressuring +1: pressured by Ilsa and Pim"]]);
  expect(await total([10], "Shortbow")).toBe(14);
});

describe("stray-shot", () => {
  const cards = () => gm.all("[data-card=stray]").length;

  test.each([
    ["ranged", [1, 1, 1]],
    ["weapons", [1, 1, 0]],
    ["bows", [1, 0, 0]],
  ])("with %s, of a bow, a thrown dagger and a spell these stray: %j", async (attacks, expected) => {
    await set("stray-shot", { attacks });
    const strayed = [];
    for (const weapon of ["Shortbow", "Dagger", "Fire Bolt"]) {
      const before = cards();
      await attack(ana, ilsa, weapon, [1], weapon === "Dagger" ? { attackMode: "thrown" } : {});
      strayed.push(cards() - before);
    }
    expect(strayed).toEqual(expected);
  });

  test("any attack of the turn, as far as the table says, and for one side only", async () => {
    await set("stray-shot", { firstOnly: false, feet: 20, longFeet: 45 });
    await table.fight([[ilsa, 10]]);
    await move(pim, [9, 5]);
    await attack(ana, ilsa, "Shortbow", [9]);
    await attack(ana, ilsa, "Shortbow", [1]);
    expect(ana.text("[data-card=stray]")).toContain("The only creature within 20 feet.");
    await ana.target();
    await attack(ana, ilsa, "Shortbow", [1]);
    expect(ana.text("[data-card=stray]")).toContain("within 20 feet of its target (45 at long range)");
    await set("stray-shot", { appliesTo: "monsters" });
    await attack(ana, ilsa, "Shortbow", [1]);
    expect(cards()).toBe(2);
  });
});

describe("fumble-opening", () => {
  const REPLY = ".hr-card [data-hr-action=reply]";

  test("for monsters only, a player's reply is still without Sneak Attack, unless the table allows it", async () => {
    await set("fumble-opening", { appliesTo: "monsters" });
    await attack(ana, ilsa, "Longsword", [1]);
    expect(gm.find("[data-card=opening]")).toBeNull();
    await attack(gm, foe, "Scimitar", [1]);
    await rollFrom(ana, REPLY, [15]);
    expect(await ana.do(ana.activity(ilsa, "Sneak Attack").rollDamage({}, { configure: false }))).toBeUndefined();
    await set("fumble-opening", { sneakAttack: true });
    await attack(gm, foe, "Scimitar", [1]);
    await rollFrom(ana, REPLY, [15]);
    expect(await rollDamage(ana, ilsa, "Sneak Attack", [1, 2, 3])).toEqual({ piercing: 6 });
  });

  test("the offer can end with the round", async () => {
    await set("fumble-opening", { lasts: "thisRound" });
    await table.fight([ilsa, foe].map((token, index) => [token, 20 - index]));
    await attack(ana, ilsa, "Longsword", [1]);
    await gm.do(gm.game.combat.nextRound());
    expect(gm.text(".hr-offer")).toBe("Goblin it is too late");
  });

  test("a fumbler with no token is called what its token would be", async () => {
    await table.rules("fumble-opening");
    const duke = await table.actor(ogre({ name: "Duke Varro", "prototypeToken.name": "Hooded stranger" }));
    await attack(gm, duke, "Greatclub", [1]);
    expect(ana.text("[data-card=opening]") + ana.lastMessage.content).not.toContain("Varro");
  });
});
