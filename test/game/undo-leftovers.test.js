// Undo leaves no prompt, card or item behind that belongs to what it took back.
import { describe, expect, test } from "vitest";
import { cleric, fighter, goblin, wizard } from "../fixtures/creatures.js";
import { relentlessEndurance, ward } from "../fixtures/dying.js";
import { characterClass, feature, longsword } from "../fixtures/items.js";
import { purse } from "../fixtures/potions.js";
import { answer, card, deathSave, frailHero, hitPoints, hurt, marks, ROLL } from "../rules/dying/support.js";
import { sheetTally, typeAnswer, use } from "../rules/dying/support.js";
import { action, award, check, points, seatParty } from "../rules/inspiration/support.js";
import { applyDamage, attackFromCard, damageFromCard, rollDamage } from "../support/rolls.js";
import { ana, ben, dice, gm, table } from "../support/table.js";

const UNDO = action("undo");

const undo = (message) => gm.click(UNDO, gm.card(message));
const isUndone = (message) => !!gm.find('[data-badge="undone"]', gm.card(message));
const buttons = (seat) => seat.all('.chat-log button[data-hr-action]:not([data-hr-action="explain"])');

/** Takes a hero from 5 hit points to 0, and returns the card with the fall's Undo. */
async function fell(hero, amount = 5) {
  await hurt(hero, amount);
  return { id: gm.get(`.chat-log ${UNDO}`).closest("[data-message-id]").dataset.messageId };
}

describe("a fall", () => {
  test.each(["gm", "owners"])("takes its death-save prompt along, and the next gets a new one (%s)", async (seenBy) => {
    await table.rules({ "secret-death-saves": { options: { seenBy } } });
    const [hero, foe] = [await frailHero(), await table.place(goblin(), { at: [1, 0] })];
    const combat = await table.fight([foe, hero].map((token, index) => [token, 20 - index]));
    const fall = await fell(hero);
    await gm.do(combat.nextTurn());
    const old = gm.lastMessage;
    await undo(fall);
    expect([hitPoints(hero), buttons(gm), buttons(ana)]).toEqual([5, [], []]);
    await gm.do(combat.nextTurn());
    await hurt(hero, 5);
    await gm.do(combat.nextTurn());
    expect([gm.all(ROLL).length, gm.find(ROLL, gm.card(old))]).toEqual([1, null]);
  });

  test.each(["lingering-injuries", "secret-death-saves", "deaths-door"])(
    "under %s can be undone after a death save and healing, which is kept",
    async (rule) => {
      await table.rules(rule);
      const hero = await frailHero({ items: [ward()] });
      await use(ana, hero, "Ward");
      const fall = await fell(hero);
      await deathSave(gm, hero, 4);
      await hurt(hero, -9);
      await undo(fall);
      const { statuses } = gm.actor(hero);
      expect([hitPoints(hero), marks(hero), gm.notices, buttons(gm)]).toEqual([14, [], [], []]);
      expect([statuses.has("prone"), statuses.has("concentrating")]).toEqual([false, true]);
    },
  );

  test.each([[[4, 12]], [[1, 4]], [[20]], [[10, 10, 10]]])("takes the death saves %j along", async (faces) => {
    await table.rules("lingering-injuries");
    const hero = await frailHero();
    const fall = await fell(hero);
    for (const face of faces) await deathSave(gm, hero, face);
    await undo(fall);
    expect([hitPoints(hero), marks(hero), sheetTally(hero), gm.notices]).toEqual([5, [], [0, 0], []]);
    expect([buttons(gm), buttons(ana)]).toEqual([[], []]);
  });

  test("takes along an injury that came of it", async () => {
    await table.rules({ "lingering-injuries": { options: { when: "fall" } } });
    const hero = await frailHero();
    const fall = await fell(hero);
    await typeAnswer(2);
    await answer(gm, 8, `${card("injury")} ${action("roll")}`);
    await gm.click(action("give"));
    await undo(fall);
    expect([hitPoints(hero), gm.actor(hero).statuses.has("poisoned"), buttons(gm)]).toEqual([5, false, []]);
  });

  test("takes along a stand on Death's Door, its exhaustion, and a helper's check", async () => {
    await table.rules("deaths-door");
    await ben.join();
    await table.actor(cleric(), { owner: ben });
    const hero = await frailHero();
    const fall = await fell(hero);
    await answer(ana, 15);
    await ben.click(action("stabilise"));
    await undo(fall);
    expect([hitPoints(hero), marks(hero), gm.actor(hero).system.attributes.exhaustion]).toEqual([5, [], 0]);
    expect([gm, ana, ben].flatMap(buttons)).toEqual([]);
  });

  test("that was endured goes back to the hit points before it", async () => {
    await table.rules("lingering-injuries");
    const hero = await frailHero({ items: [relentlessEndurance()] });
    const fall = await fell(hero);
    await ana.click(action("endure"));
    await undo(fall);
    expect([hitPoints(hero), gm.notices]).toEqual([5, []]);
  });

  test("names the later damage that has to be undone first, which keeps a save that came after it", async () => {
    await table.rules("deaths-door");
    const hero = await frailHero();
    const fall = await fell(hero);
    await hurt(hero, 3);
    const damage = gm.lastMessage;
    await deathSave(ana, hero, 12);
    await undo(fall);
    expect([hitPoints(hero), gm.notices]).toEqual([0, [expect.stringContaining("takes damage at 0 hit points")]]);
    await undo(damage);
    expect(sheetTally(hero)).toEqual([1, 0]);
    await undo(fall);
    expect([hitPoints(hero), marks(hero), sheetTally(hero)]).toEqual([5, [], [0, 0]]);
  });

  test("that killed calls off the rite that has been opened", async () => {
    await table.rules("lingering-injuries", "resurrection");
    const hero = await frailHero();
    const death = await fell(hero, 200);
    await gm.do(gm.api.openRite(gm.actor(hero), { spell: "revivify", caster: "A hermit" }));
    await undo(death);
    expect([hitPoints(hero), marks(hero), buttons(gm), buttons(ana)]).toEqual([5, [], [], []]);
  });
});

describe("a bought critical", () => {
  async function buy(changes) {
    await table.rules("exhausting-critical", "lingering-injuries", { "critical-hits": "double-total" });
    const hero = await table.place(fighter(changes), { owner: ana });
    await ana.target(await table.place(goblin(), { at: [1, 0] }));
    return { hero, ...(await attackFromCard(ana, hero, "Longsword", [15])) };
  }

  test("that killed by exhaustion takes the death along, with what that ended", async () => {
    const { hero, attack } = await buy({ items: [longsword(), ward()] });
    await use(ana, hero, "Ward");
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 4 }));
    await ana.click(action("makeCritical"));
    await ana.click('.dialog [data-action="yes"]');
    const death = gm.lastMessage;
    expect([marks(hero), gm.text(gm.card(death))]).toEqual([["dead"], expect.stringContaining("Ilsa dies")]);
    await undo(attack);
    expect([marks(hero), isUndone(death), gm.actor(hero).statuses.has("concentrating")]).toEqual([[], true, true]);
  });

  test("leaves no critical damage to apply, and the damage is rolled again as a plain hit", async () => {
    const { usage, attack } = await buy();
    await ana.click(action("makeCritical"));
    const critical = await damageFromCard(ana, usage, [6]);
    await table.rules({ "exhausting-critical": false });
    await undo(attack);
    expect([gm.find("damage-application", gm.card(critical)), ana.notes(critical).at(-1)]).toEqual([
      null,
      expect.stringContaining("does not count"),
    ]);
    await table.rules("exhausting-critical");
    expect(ana.find(action("makeCritical"), ana.card(attack))).not.toBeNull();
    expect((await damageFromCard(ana, usage, [6])).rolls[0].total).toBe(10);
  });
});

test.each(["slice", "toReversed"])("two potions that are undone in either order leave no item (%s)", async (order) => {
  await table.rules("potion-market");
  const hero = await table.actor(fighter({ ...purse({ gp: 120 }), items: [] }), { owner: ana });
  dice(3, 1, 1);
  await gm.do(gm.api.openMarket());
  const cards = [];
  for (let bought = 0; bought < 2; bought++)
    cards.push(await ana.do(ana.api.buyPotion(ana.actor(hero))).then(() => gm.lastMessage));
  for (const message of cards[order]()) await undo(message);
  expect([hero.items.size, hero.system.currency.gp, gm.notices]).toEqual([0, 120, []]);
});

describe("a reroll", () => {
  async function reroll() {
    const [ilsa] = await seatParty("pool");
    await award(ana);
    const old = await check(ana, ilsa, [9]);
    dice(4);
    await ana.do(ana.api.rerollWithInspiration(old));
    return [old, gm.lastMessage];
  }

  test("that is undone when the pool is full says that the point could not come back", async () => {
    const [old, replacement] = await reroll();
    await award(ana, 3);
    await undo(replacement);
    expect([points(ana), ana.text(ana.card(old))]).toEqual([3, expect.stringMatching(/Ana.*could not be given back/)]);
  });

  test("still shows after its rule goes off, and can still be undone", async () => {
    const [old, replacement] = await reroll();
    await table.rules({ inspiration: false });
    await ana.reload();
    expect(ana.card(old).matches(".hr-replaced")).toBe(true);
    await undo(replacement);
    expect([ana.card(old).matches(".hr-replaced"), ana.card(replacement)]).toEqual([false, null]);
  });
});

test("any other point that cannot come back is named on the card that is undone", async () => {
  await seatParty("pool");
  await award(ana);
  await ana.do(ana.api.giveInspiration(ana.game.users.get(ben.id)));
  const gift = gm.lastMessage;
  await award(ana, 3);
  await undo(gift);
  expect([points(ana), points(ben), ana.text(ana.card(gift))]).toEqual([3, 0, expect.stringContaining("could not be")]);
});

describe.each([[[]], [["lingering-injuries"]]])("minions, with %j", (rules) => {
  test("that one blast kills share a card, whose Undo brings them all back", async () => {
    await table.rules("minions", ...rules);
    const base = await table.actor(goblin());
    await gm.do(gm.api.setMinions(base));
    const minions = [];
    for (const column of [1, 2, 3, 4]) minions.push(await table.place(base, { at: [column, 0] }));
    const caster = await table.place(wizard(), { owner: ana });
    await rollDamage(ana, caster, "Fireball", Array(8).fill(1));
    const blast = gm.lastMessage;
    for (const minion of minions.slice(0, 3)) await applyDamage(blast, minion);
    const deaths = gm.lastMessage;
    await hurt(minions[3], 1);
    expect([gm.all(card("fall")).length, ana.all(card("fall")).length]).toEqual([2, 0]);
    expect(gm.text(card("fall"), gm.card(deaths))).toBe("Killed by the same damage: Goblin (3).");
    await undo(deaths);
    expect(minions.map((minion) => [hitPoints(minion), ...marks(minion)])).toEqual([[1], [1], [1], [0, "dead"]]);
    await table.rules({ minions: false });
    expect(hitPoints(minions[0])).toBe(7);
  });
});

test("under Minions alone, a character and an ordinary monster at 0 are left to the system", async () => {
  await table.rules("minions");
  const creatures = [await frailHero(), await table.place(goblin(), { at: [1, 0] })];
  for (const creature of creatures) await hurt(creature, 9);
  expect([creatures.flatMap((creature) => marks(creature)), gm.all(card("fall"))]).toEqual([[], []]);
});

test("a GM's tab that closes during a readied attack costs no attack", async () => {
  await table.rules("readied-extra-attack");
  const items = [characterClass("Fighter", 5, "d10"), longsword(), feature("Extra Attack")];
  const [hero, foe] = [await frailHero({ items }), await table.place(goblin(), { at: [1, 0] })];
  const combat = await table.fight([hero, foe].map((token, index) => [token, 20 - index]));
  await ana.do(ana.api.readyAttacks(ana.actor(hero)));
  await gm.do(combat.nextTurn());
  // The tab closes as the first write about the attack is stored.
  table.world.failWrite = ({ documentName }) => {
    if (documentName === "User") return;
    table.world.failWrite = null;
    setImmediate(() => gm.discard());
  };
  table.dice.strict = false;
  for (let clicks = 0; clicks < 4 && ana.find(action("attack")); clicks++) {
    await ana.click(action("attack"));
    const confirm = ana.find('.roll-configuration [data-action="normal"]');
    if (confirm) await ana.click(confirm);
    await gm.join();
  }
  expect([ana.game.messages.filter(({ rolls }) => rolls.length).length, ana.notices]).toEqual([2, []]);
  expect([gm.api.turnRecord(hero).reaction, gm.actor(hero).statuses.has("hrReadied")]).toEqual([false, false]);
});
