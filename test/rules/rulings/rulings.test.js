import { beforeEach, describe, expect, test } from "vitest";
import { healingSpirit, holyWater, protection, shield, shieldMaster, viciousMockery } from "../../fixtures/attacks.js";
import { cleric, fighter, goblin } from "../../fixtures/creatures.js";
import { characterClass, feature, longsword, part } from "../../fixtures/items.js";
import { transform } from "../../support/shapes.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { attack, confirm, DIALOG, move, rollFrom, setStatus, wallAt } from "../attacks/attacking.js";

let caster, foe;

async function casterWith(...items) {
  const levels = characterClass("Cleric", 5, "d8", { spellcasting: { progression: "full", ability: "wis" } });
  caster = await table.place(cleric({ items: [levels, ...items] }), { owner: ana, at: [4, 5] });
}

async function use(who, name, usage = {}) {
  const results = await ana.do(ana.activity(who, name).use({ subsequentActions: false, ...usage }, { ...NO_DIALOG }));
  return results.message;
}

test.each([
  ["shield-master", shieldMaster, "any point"],
  ["healing-spirit", healingSpirit, "tenth healing"],
  ["protection-from-evil-and-good", protection, "not consumed"],
  ["vicious-mockery", viciousMockery, "need not hear"],
])("%s shows on the item's sheet while it is on, and writes nothing", async (rule, make, words) => {
  await casterWith(make(), longsword());
  await table.rules(rule);
  const before = table.world.writes.length;
  const sheet = await ana.openSheet(ana.item(caster, make().name));
  await ana.openSheet(ana.item(caster, "Longsword"));
  expect(ana.all(".hr-ruling")).toHaveLength(1);
  expect(ana.text(".hr-ruling", sheet)).toContain(words);
  expect(table.world.writes).toHaveLength(before);
  await table.rules({ [rule]: false });
  expect(ana.find(".hr-ruling")).toBeNull();
});

test.each([
  ["shield-master", shieldMaster],
  ["healing-spirit", healingSpirit],
])("%s knows an item that was made by hand and renamed, which keeps its first identifier", async (rule, make) => {
  const data = make();
  await casterWith({ ...data, system: { ...data.system, identifier: data.type } });
  await table.rules(rule);
  await ana.openSheet(ana.item(caster, data.name));
  expect(ana.all(".hr-ruling")).toHaveLength(1);
});

describe("shield-master", () => {
  const SHOVE = "[data-hr-action=shove]";
  let ilsa;

  beforeEach(async () => {
    await table.rules("shield-master");
    const items = [characterClass("Fighter", 5, "d10"), longsword(), shield(), shieldMaster()];
    ilsa = await table.place(fighter({ items }), { owner: ana, at: [4, 5] });
    foe = await table.place(goblin({ name: "<b>Snag</b>" }), { at: [5, 5] });
    await table.fight([ilsa, foe].map((token, index) => [token, 20 - index]));
  });

  test("the shove is offered before the first attack, contested, and knocks the target prone", async () => {
    await use(ilsa, "Longsword");
    await rollFrom(ana, SHOVE, [10]);
    expect(ana.notes(ana.game.messages.contents.at(-2))).toEqual([
      "Shield Master A shove against <b>Snag</b>, as a bonus action.",
    ]);
    expect(gm.text("[data-card=question]")).toContain("Acrobatics");
    await rollFrom(gm, "[data-card=question] [data-hr-action=roll]", [11]);
    expect(ana.game.messages.contents.findLast(({ isRoll }) => isRoll).isContentVisible).toBe(true);
    expect(ana.text("[data-card=shove]")).toContain("The shove works: <b>Snag</b> is knocked prone");
    expect(ana.find("[data-hr-action=prone]")).toBeNull();
    await gm.click("[data-hr-action=prone]");
    expect([foe.actor.statuses.has("prone"), gm.find("[data-hr-action=prone]")]).toEqual([true, null]);
    await gm.click("[data-hr-action=undo]", gm.card());
    expect([foe.actor.statuses.has("prone"), gm.all("[data-hr-action=prone]").length]).toEqual([false, 1]);
  });

  test("it is offered after an attack, once a turn, and a tie fails", async () => {
    await attack(ana, ilsa, "Longsword", [9]);
    await rollFrom(ana, SHOVE, [10]);
    await rollFrom(gm, "[data-card=question] [data-hr-action=roll]", [12]);
    expect(ana.text("[data-card=shove]")).toContain("stands firm");
    await attack(ana, ilsa, "Longsword", [9]);
    expect(ana.find(SHOVE)).toBeNull();
    await expect(ana.api.shieldShove(ilsa.actor)).rejects.toThrow(/no bonus action/);
    await gm.do(gm.game.combat.nextRound());
    await attack(ana, ilsa, "Longsword", [9]);
    expect(ana.all(SHOVE)).toHaveLength(1);
  });

  test("once used, it is gone from the sheet for that turn, and outside a fight from its card", async () => {
    const sheet = await ana.openSheet(ilsa);
    await rollFrom(ana, ana.get("[data-entry=shove]", sheet), [10]);
    expect(ana.find("[data-entry=shove]", sheet)).toBeNull();
    await gm.do(gm.game.combat.delete());
    expect(ana.find("[data-entry=shove]", sheet)).not.toBeNull();
    await attack(ana, ilsa, "Longsword", [9]);
    await rollFrom(ana, ana.get(SHOVE, ana.card()), [10]);
    expect(ana.find(`.chat-log ${SHOVE}`)).toBeNull();
  });

  test("clearing the chat gives no second shove in that turn", async () => {
    await attack(ana, ilsa, "Longsword", [9]);
    await rollFrom(ana, SHOVE, [10]);
    await gm.do(gm.scope.ChatMessage.deleteDocuments([], { deleteAll: true }));
    await expect(ana.api.shieldShove(ilsa.actor)).rejects.toThrow(/no bonus action/);
  });

  test("a table can have it wait for the first attack", async () => {
    await table.rules({ "shield-master": { options: { beforeAttack: false } } });
    await use(ilsa, "Longsword");
    expect(ana.find(SHOVE)).toBeNull();
    await expect(ana.api.shieldShove(ilsa.actor)).rejects.toThrow(/no attack has been made/);
    await attack(ana, ilsa, "Longsword", [9]);
    expect(ana.all(SHOVE)).toHaveLength(1);
  });

  test("it is not offered on someone else's turn", async () => {
    await attack(ana, ilsa, "Longsword", [9]);
    await gm.do(gm.game.combat.nextTurn());
    await attack(ana, ilsa, "Longsword", [9]);
    expect(ana.find(SHOVE)).toBeNull();
  });

  test("a refusal names its reason, and the GM can overrule it", async () => {
    await move(foe, [6, 5]);
    await ana.target(foe);
    await ana.click("[data-entry=shove]", await ana.openSheet(ilsa));
    expect(ana.notices.at(-1)).toContain("more than 5 feet away");
    await gm.do(gm.item(ilsa, "Shield").update({ "system.equipped": false }));
    await expect(ana.api.shieldShove(ilsa.actor)).rejects.toThrow(/no shield/);
    await expect(ana.api.shieldShove(foe.actor)).rejects.toThrow();
    await rollFrom(gm, gm.get("[data-entry=shove]", await gm.openSheet(ilsa)), [10]);
    expect(ana.notes().at(-1)).toBe("Shield Master The GM allows it, though no shield is equipped.");
  });

  test("with no GM the check is still rolled", async () => {
    await attack(ana, ilsa, "Longsword", [9]);
    await gm.leave();
    await rollFrom(ana, SHOVE, [10]);
    expect([ana.lastMessage.rolls[0].total, ana.notices]).toEqual([14, []]);
  });
});

describe("healing-spirit", () => {
  const counted = (seat = ana) => seat.text(".hr-spirit");
  const concentrating = () => ana.actor(caster).statuses.has("concentrating");

  async function heal(times = 1, who = caster, name = "Healing Spirit") {
    for (let count = 0; count < times; count++) {
      dice(3);
      await ana.do(ana.activity(who, name).rollDamage({}, { ...NO_DIALOG }));
    }
  }

  beforeEach(async () => {
    await table.rules("healing-spirit");
    await casterWith(healingSpirit());
  });

  test("the card counts, the tenth healing ends the spell, and a new casting starts afresh", async () => {
    await use(caster, "Healing Spirit");
    await heal(9);
    expect([counted(gm), concentrating(), ana.notes()]).toEqual([
      "9 of 10 healings",
      true,
      ["Healing Spirit Healing 9 of 10."],
    ]);
    await heal();
    expect([counted(), concentrating()]).toEqual(["The spell has ended.", false]);
    expect(ana.text(ana.card())).toContain("the spell ends");
    await ana.do(ana.activity(caster, "Healing Spirit").rollDamage({}, { ...NO_DIALOG }));
    expect(ana.notices.at(-1)).toContain("is gone");

    await ana.do(ana.activity(caster, "Healing Spirit").use({}, { ...NO_DIALOG }));
    await confirm(ana, [3], ana.get(`${DIALOG} button[type=submit]`).dataset.action);
    expect(counted()).toBe("1 of 10 healings");
  });

  test("using it again without a slot is the same spirit, and the GM can take a healing back", async () => {
    await use(caster, "Healing Spirit");
    await heal(2);
    await use(caster, "Healing Spirit", { consume: { spellSlot: false } });
    expect([counted(), ana.find("[data-hr-action=takeBack]")]).toEqual(["2 of 10 healings", null]);
    await gm.click("[data-hr-action=takeBack]");
    expect(counted()).toBe("1 of 10 healings");
    await use(caster, "Healing Spirit");
    expect(counted()).toBe("0 of 10 healings");
  });

  test("its limit can be twice the casting modifier, and the GM can undo its end", async () => {
    await table.rules({ "healing-spirit": { options: { limit: "2 * @mod" } } });
    await use(caster, "Healing Spirit");
    expect(ana.notes()).toEqual(["Healing Spirit The spell ends right after 2 * the spellcasting modifier healings."]);
    await heal(6);
    expect([counted(), concentrating()]).toEqual(["The spell has ended.", false]);
    await gm.click("[data-hr-action=undo]", gm.card());
    expect([counted(), concentrating()]).toEqual(["5 of 6 healings", true]);
  });

  test("the last healing ends the concentration of a caster who has changed shape", async () => {
    await table.rules({ "healing-spirit": { options: { limit: "1" } } });
    const original = caster.actor;
    await use(caster, "Healing Spirit");
    const wolf = await transform(ana, caster, goblin({ name: "Wolf" }), { keepHP: true });
    const [effect] = ana.actor(original).concentration.effects;
    if (!wolf.statuses.has("concentrating"))
      await ana.do(wolf.createEmbeddedDocuments("ActiveEffect", [effect.toObject()]));
    await heal(1, original);
    expect(wolf.statuses.has("concentrating")).toBe(false);
  });

  test("a summoned spirit's healing counts", async () => {
    await use(caster, "Healing Spirit");
    const items = [feature("Soothe", { type: "heal", healing: part("1d6", "healing") })];
    const origin = ana.item(caster, "Healing Spirit").uuid;
    await heal(1, await table.place(goblin({ items, "flags.dnd5e.summon.origin": origin }), { owner: ana }), "Soothe");
    expect(counted()).toBe("1 of 10 healings");
  });
});

describe("protection-from-evil-and-good", () => {
  const NAME = "Protection from Evil and Good";
  beforeEach(() => table.rules("protection-from-evil-and-good"));

  test("the slot is spent and the material is not; the stored spell is unchanged", async () => {
    await casterWith(protection(), holyWater());
    const left = () => [ana.item(caster, "Holy Water").system.quantity, ana.actor(caster).system.spells.spell1.value];
    await use(caster, NAME);
    expect(left()).toEqual([2, 3]);
    expect(ana.notes()[0]).toContain("is not consumed");
    expect(ana.text(ana.card())).not.toContain("used up");
    expect(ana.item(caster, NAME).system.materials.consumed).toBe(true);
    await table.rules({ "protection-from-evil-and-good": false });
    await use(caster, NAME);
    expect(left()).toEqual([1, 2]);
  });

  test.runIf(REAL).each(["dnd5e.spells", "dnd5e.spells24"])("the spell of %s shows our material", async (pack) => {
    await casterWith(await table.compendium(pack, NAME));
    await use(caster, NAME);
    expect(ana.text(".supplement", ana.card())).toContain("25 gp of holy water");
  });
});

describe("vicious-mockery", () => {
  async function mock() {
    await use(caster, "Vicious Mockery");
    return ana.all(".hr-note", ana.card()).map((note) => note.lastChild.textContent.trim());
  }

  async function face(spell) {
    await table.rules("vicious-mockery");
    await casterWith(spell);
    foe = await table.place(goblin(), { at: [8, 5] });
    await ana.target(foe);
  }

  test("deafness is no defence; a wall that blocks sound is, and so is silence", async () => {
    await face(viciousMockery());
    await wallAt(5, { sound: 0 });
    expect(await mock()).toEqual(["The sound must be able to reach the target, who need not hear it."]);
    await setStatus(foe, "deafened");
    expect((await mock())[1]).toBe("Deafness does not protect Goblin.");
    await wallAt(6, { sight: 0 });
    expect((await mock())[1]).toBe("No effect on Goblin: a wall blocks the sound.");
    await setStatus(foe, "silenced");
    expect((await mock())[1]).toBe("No effect on Goblin, who is in magical silence.");
    await setStatus(caster, "silenced");
    expect((await mock())[1]).toBe("No effect: the caster is in magical silence.");
  });

  test("the 2024 spell is left alone", async () => {
    await face(viciousMockery("2024"));
    await wallAt(6);
    expect(await mock()).toEqual([]);
  });

  test.runIf(REAL).each([
    ["dnd5e.spells", 1],
    ["dnd5e.spells24", 0],
  ])("the spell of %s has %i ruling", async (pack, notes) => {
    await face(await table.compendium(pack, "Vicious Mockery"));
    expect(await mock()).toHaveLength(notes);
  });
});
