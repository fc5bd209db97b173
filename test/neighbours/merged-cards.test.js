// RSReforged and Midi-QOL roll an item's attack and damage at once, onto the item's own card.
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { rule, save } from "../data-rules/support.js";
import { bowAndArrows, shieldMaster, shield } from "../fixtures/attacks.js";
import { fighter, goblin, ogre } from "../fixtures/creatures.js";
import { characterClass, longsword, sneakAttack, weapon } from "../fixtures/items.js";
import { hexer, scholar } from "../fixtures/lore.js";
import { OTHER_TABLES } from "../own-rules/other-tables.js";
import { confirm, rollFrom } from "../rules/attacks/attacking.js";
import { answer, marks, screenOf, sheetTally } from "../rules/dying/support.js";
import { action, award, points } from "../rules/inspiration/support.js";
import { ana, dice, FOUNDRY, gm, NO_DIALOG, table } from "../support/table.js";
import { applyByButton, shown, use } from "./merged.js";
import { enable, flank, set, told } from "./support.js";

let ilsa, foe;

/** Ilsa, with +7 to hit and 1d8 + 4, has targeted an armor class of 15. */
async function face(data = goblin()) {
  const items = [characterClass("Fighter", 5, "d10"), longsword(), sneakAttack(), shield(), shieldMaster()];
  ilsa = await table.place(fighter({ items: [...items, ...bowAndArrows()] }), { owner: ana, at: [4, 5] });
  foe = await table.place(data, { at: [5, 5] });
  await ana.target(foe);
  await table.fight([ilsa, foe].map((token, index) => [token, 20 - index]));
}

const swing = (...faces) => use(ana, ilsa, "Longsword", faces);
const count = (kind) => gm.all(`.chat-log [data-card=${kind}]`).length;
const offers = () => ana.all(".hr-card .hr-offer").map((row) => ana.text(row));
const lastDamage = () => ana.game.messages.contents.findLast(({ rolls }) => rolls[0]?.options.type);

/** With the neighbour set to wait for its Damage button. */
async function buysACriticalFirst(button) {
  await table.rules("exhausting-critical", { "critical-hits": "double-total" });
  await face(ogre());
  const card = await swing(12);
  await ana.click(action("makeCritical"), ana.card(card));
  dice(6);
  await ana.click(button, ana.card(card));
  expect([shown(ana, card).damage, gm.card(card).matches(".hr-damage-replaced")]).toEqual([20, false]);
}

/** `strike` uses an item, and has its damage applied to the target in the neighbour's way. */
function playsTheRules(strike) {
  test("an attack and its damage each leave their note on the one card", async () => {
    await table.rules("flanking", "critical-hits");
    const card = await use(ana, await flank(), "Longsword", [3, 20, 5]);
    expect(shown(ana, card)).toEqual({ attack: 27, damage: 5 + 8 + 4 });
    expect(ana.notes(card)).toEqual([expect.stringMatching(/^Flanking/), expect.stringMatching(/^Critical hits/)]);
  });

  test("a die that explodes is noted", async () => {
    await table.rules("exploding-damage");
    await face();
    const card = await swing(12, 8, 2);
    expect([shown(ana, card).damage, gm.notes(card)]).toEqual([14, [expect.stringMatching(/^Exploding/)]]);
  });

  test("Sneak Attack is critical after a critical", async () => {
    await table.rules("critical-hits");
    await face();
    await swing(20, 1);
    expect(shown(ana, await use(ana, ilsa, "Sneak Attack", [1, 1, 1])).damage).toBe(3 + 18);
  });

  test("attacks are counted, and a first that fumbles opens a reply", async () => {
    await table.rules({ "fumble-opening": "first-attack" });
    await face();
    await swing(1, 3);
    await swing(1, 3);
    expect([count("opening"), gm.api.turnRecord(ilsa).attacks]).toEqual([1, 2]);
    await rollFrom(gm, action("reply"), [14]);
    await rollFrom(gm, `.hr-card ${action("damage")}`, [5]);
    expect(offers()).toEqual(["Goblin 18: hit 7 damage"]);
  });

  test("a shot strays", async () => {
    await table.rules("stray-shot");
    await face();
    await table.place(ogre(), { at: [6, 5] });
    await gm.do(ilsa.update({ x: 0 }));
    await use(ana, ilsa, "Shortbow", [1, 1, 1]);
    table.dice.queue.length = 0;
    await rollFrom(ana, `.hr-card ${action("roll")}`, [12]);
    await rollFrom(ana, `.hr-card ${action("damage")}`, [4]);
    expect(offers()).toEqual([expect.stringMatching(/^Ogre \d+: hit \d+ damage$/)]);
  });

  test("a blow declared non-lethal outlasts a miss and knocks out; the next kills", async () => {
    await table.rules("non-lethal");
    await face();
    await ana.click('[data-entry="nonLethal"]', await ana.openSheet(ilsa));
    await swing(2, 7);
    await strike(ana, ilsa, "Longsword", [12, 7], foe);
    expect(marks(foe)).toEqual(["stable", "unconscious"]);
    await strike(ana, ilsa, "Longsword", [12, 7], foe);
    expect(marks(foe)).toEqual(["dead"]);
  });

  test("a critical on the dying is two failures", async () => {
    await table.rules("lingering-injuries");
    await face();
    await gm.do(gm.actor(ilsa).applyDamage(44));
    await gm.target(ilsa);
    await strike(gm, foe, "Scimitar", [20, 1, 1], ilsa);
    expect(sheetTally(ilsa)).toEqual([0, 2]);
  });

  test("a minion that is missed takes nothing", async () => {
    await table.rules("minions");
    await face();
    await gm.do(gm.api.setMinions(foe));
    await strike(ana, ilsa, "Longsword", [2, 7], foe);
    expect(marks(foe)).toEqual([]);
  });

  test("a hit is made critical after its damage, which a new card replaces", async () => {
    await table.rules("exhausting-critical", { "critical-hits": "double-total" });
    await face(ogre());
    const card = await swing(12, 2);
    await ana.click(action("makeCritical"), ana.card(card));
    expect([ilsa.actor.system.attributes.exhaustion, lastDamage().rolls[0].total]).toEqual([2, (2 + 4) * 2]);
    expect([ana.find(action("makeCritical")), gm.card(card).matches(".hr-damage-replaced")]).toEqual([null, true]);
  });

  test.each([
    ["double-total", [], (2 + 4) * 2],
    [false, [1, 5], 2 + 5 + 4],
  ])(
    "a die that was rerolled is not rerolled again when its hit is made critical (%s)",
    async (variant, faces, total) => {
      await table.rules("exhausting-critical", { "critical-hits": variant });
      await face(ogre());
      await gm.do(ilsa.actor.createEmbeddedDocuments("Item", [weapon("Maul", "1d8r<=2", "slashing")]));
      const card = await use(ana, ilsa, "Maul", [12, 1, 2]);
      dice(...faces);
      await ana.click(action("makeCritical"), ana.card(card));
      expect(lastDamage().rolls[0].total).toBe(total);
    },
  );

  test("an attack is rolled again for a point, and counts once", async () => {
    await table.rules({ inspiration: { variant: "pool", options: { attacksAndSaves: true } } }, "stray-shot");
    await face();
    await award(ana);
    const [card, held] = [await swing(2, 3), points(ana)];
    dice(15);
    await ana.click(action("reroll"), ana.card(card));
    const { rolls } = ana.lastMessage;
    expect([rolls.map(({ total }) => total), held - points(ana), gm.api.turnRecord(ilsa).attacks]).toEqual([
      [22],
      1,
      1,
    ]);
    expect([ana.find(action("reroll")), ana.notes(card).join()]).toEqual([null, expect.stringMatching(/^Inspiration/)]);
    dice(5);
    await ana.click(action("damage"));
    expect([lastDamage().rolls[0].total, ana.find(action("damage"))]).toEqual([9, null]);
  });

  test("an own rule makes an attack critical before its damage is rolled", async () => {
    await rule("keen", { when: "after-attack", if: [{ k: "roll.natural", v: 19 }], then: [{ do: "critical" }] });
    await face(ogre());
    expect(shown(ana, await swing(19, 3, 5))).toEqual({ attack: 26, damage: 12 });
  });

  test("an own rule adds to an attack's total as it is rolled", async () => {
    await rule("lucky", { when: "after-attack", then: [{ do: "add-to-total", formula: "3" }] });
    await face();
    expect(shown(ana, await swing(6, 3))).toEqual({ attack: 16, damage: 7 });
  });

  test("an optional bonus is added to the attack by its button, and paid for", async () => {
    const then = [
      { do: "add-to-total", formula: "1d4" },
      { do: "hit-dice", formula: "-1" },
    ];
    await rule("effort", { when: "after-attack", optional: true, then });
    await face();
    const card = await swing(6, 3);
    dice(4);
    await ana.click(action("world.effort"), ana.card(card));
    expect([shown(ana, card), shown(gm, card).attack]).toEqual([{ attack: 17, damage: 7 }, 17]);
    expect(gm.actor(ilsa).system.attributes.hd.value).toBe(4);
  });

  test("a glancing blow is judged by the attack on the merged card", async () => {
    await save(OTHER_TABLES.glancing[0]);
    await face(ogre({ "system.attributes.ac": { calc: "flat", flat: 15 } }));
    const before = gm.actor(foe).system.attributes.hp.value;
    const originatingMessage = gm.own(await swing(8, 6));
    await gm.do(gm.actor(foe).applyDamage([{ value: 10, type: "slashing" }], { originatingMessage }));
    expect(gm.actor(foe).system.attributes.hp.value).toBe(before - 5);
  });

  test("a shove's two checks are heard", async () => {
    await table.rules("shield-master");
    await face();
    await swing(12, 1);
    await answer(ana, 10, action("shove"));
    await answer(gm, 1);
    expect(ana.text("[data-card=shove]")).toContain("The shove works");
  });

  test("a spell that nobody made out shows its total, and no dice", async () => {
    await table.rules("identify-spells");
    await table.place(scholar({ Fighter: 5 }, { int: 0 }), { owner: ana, at: [2, 0] });
    const card = await use(gm, await table.place(hexer()), "Fireball", Array(8).fill(3));
    expect(ana.text(ana.card(card))).toContain("Fire 24");
    expect(screenOf(ana)).not.toMatch(/fireball|\dd6/i);
  });
}

describe("RSReforged", () => {
  enable("rsreforged");
  playsTheRules(async (seat, who, item, faces, target) => applyByButton(await use(seat, who, item, faces), target));

  test("the GM is told how to reach a choice in a dialog that it skips", async () => {
    await table.rules("tool-synergy");
    expect(told()).toEqual([expect.stringMatching(/RSReforged \(Enable Quick Roll.*Shift/)]);
  });

  test("with the system's own dialogs, an attack moves to the item's card, and a reply keeps its own", async () => {
    await set("rsreforged", "enableVanillaQuickRoll", true);
    await table.rules({ "fumble-opening": "first-attack" });
    await face();
    const card = await swing();
    await confirm(ana, [1]);
    expect([shown(ana, card).attack, count("opening"), gm.api.turnRecord(ilsa).attacks]).toEqual([8, 1, 1]);
    await rollFrom(gm, action("reply"), [14]);
    await rollFrom(gm, `.hr-card ${action("damage")}`, [5]);
    expect(offers()).toEqual(["Goblin 18: hit 7 damage"]);
  });

  test("with damage by hand, a critical is bought before it", async () => {
    await ana.do(ana.game.settings.set("rsreforged", "manualDamageMode", 1));
    onTestFinished(() => ana.game.settings.set("rsreforged", "manualDamageMode", 0));
    await buysACriticalFirst('[data-action="rsr-damage"]');
  });
});

describe("Midi-QOL", () => {
  enable("midi-qol");
  const midi = (changes) => set("midi-qol", "ConfigSettings", changes);
  beforeEach(() => midi({ autoRollDamage: "always" }));
  playsTheRules(async (seat, who, item, faces) => {
    await midi({ autoApplyDamage: "yes" });
    await use(seat, who, item, faces);
  });

  test("with damage by hand, a critical is bought before it", async () => {
    await midi({ autoRollDamage: "none" });
    await buysACriticalFirst('[data-action="rollDamage"]');
  });

  test("a minion whose save it has counted takes nothing", async () => {
    await table.rules("minions");
    await face();
    await gm.do(gm.api.setMinions(foe));
    const caster = await table.place(hexer());
    await use(gm, caster, "Fireball", Array(8).fill(3));
    const options = { midi: { sourceActorUuid: caster.actor.uuid, saved: true } };
    expect(foe.actor.calculateDamage([{ value: 24, type: "fire" }], options).amount).toBe(0);
  });

  test("a GM's private attack, which is also posted by itself, counts and fumbles once", async () => {
    await table.rules({ "fumble-opening": "first-attack" });
    await face();
    await gm.target(ilsa);
    dice(1, 1);
    await gm.do(gm.activity(foe, "Scimitar").use({}, { ...NO_DIALOG }, { rollMode: FOUNDRY > 13 ? "gm" : "gmroll" }));
    expect([count("opening"), gm.api.turnRecord(foe).attacks]).toEqual([1, 1]);
  });
});
