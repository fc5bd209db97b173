// The other side of a blow: being attacked, taking damage, being healed and felling. Pim deals 1d6 + 3 and has +6 to hit.
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import {
  appliedTexts,
  attack,
  attributes,
  edit,
  hurt,
  perform,
  rule,
  statuses,
  undoApplied,
} from "../data-rules/support.js";
import { cleric, fighter, goblin, ogre, rogue } from "../fixtures/creatures.js";
import { relentlessEndurance } from "../fixtures/dying.js";
import { transform } from "../support/shapes.js";
import { ana, gm, REAL, table } from "../support/table.js";
import { applyRoll, atLeast, counter, has, hp, is, requests, strike } from "./play.js";

const halve = { do: "change-damage", formula: "floor(@damage.amount / 2)" };
const TALLY = { counters: [{ id: "tally", name: "Tally" }] };
const count = (formula = "1") => ({ do: "counter", counter: "tally", formula });
const undoFall = () =>
  gm.do(gm.api.undo(gm.game.messages.get(gm.get('[data-card="fall"]').closest("[data-message-id]").dataset.messageId)));

let pim, brute;

beforeEach(async () => {
  pim = await table.place(rogue(), { owner: ana });
  brute = await table.place(ogre(), { at: [1, 0] });
});

describe("before being attacked", () => {
  test("the defender's rule changes the attack, and its target is the attacker", async () => {
    const then = [{ do: "disadvantage" }, { do: "damage", formula: "2", who: "target" }, count()];
    await rule("spines", {
      ...TALLY,
      for: "monsters",
      when: "before-attacked",
      if: [atLeast("self.size", 3), is("target.size", 2)],
      then,
    });
    await ana.target(brute);
    const roll = await attack(ana, pim, "Scimitar", 15, 4);
    expect([roll.total, hp(pim), counter(brute, "tally"), counter(pim, "tally")]).toEqual([10, 31, 1, 0]);
    await gm.target(pim);
    expect((await attack(gm, brute, "Greatclub", 15)).total).toBe(21);
  });

  test("one roll against two defenders only changes if the rule holds for both", async () => {
    const small = await table.place(goblin(), { at: [0, 1] });
    await rule("big", {
      when: "before-attacked",
      if: [atLeast("self.size", 3)],
      then: [{ do: "bonus", formula: "2" }],
    });
    await ana.target(brute, small);
    expect((await attack(ana, pim, "Scimitar", 10)).total).toBe(16);
    await ana.target(brute, await table.place(ogre(), { at: [4, 0] }));
    expect((await attack(ana, pim, "Scimitar", 10)).total).toBe(18);
  });
});

describe("damage about to be taken", () => {
  test("is changed after resistances and before temporary hit points, and the tray shows it", async () => {
    await edit(brute, { "system.traits.dr.value": ["slashing"], "system.attributes.hp.temp": 1 });
    await rule("hide", {
      when: "before-taking-damage",
      then: [{ do: "change-damage", formula: "@damage.amount - 1" }],
    });
    expect(gm.actor(brute).calculateDamage(gm.scope.structuredClone([{ value: 9, type: "slashing" }])).amount).toBe(3);
    expect([appliedTexts(), hp(brute)]).toEqual([[], 59]);
    await strike(ana, pim, "Scimitar", brute, [15, 6]);
    expect([hp(brute), attributes(brute).hp.temp]).toEqual([57, 0]);
    expect([appliedTexts(), appliedTexts(ana)]).toEqual([[expect.stringContaining("takes 3 damage instead of 4")], []]);
  });

  test("a weapon and its riders are one blow, whatever their sizes and the order of saving", async () => {
    const rules = [
      ["a-halve", halve],
      ["b-soak", { do: "change-damage", formula: "@damage.amount - 3" }],
    ];
    const die = fc.integer({ min: 1, max: 6 });
    for (const [isReversed, weapon, ...sneak] of fc.sample(fc.tuple(fc.boolean(), die, die, die, die), {
      seed: 22,
      numRuns: 4,
    })) {
      for (const [id] of rules) await gm.do(gm.api.deleteRule(`world.${id}`)).catch(() => undefined);
      for (const [id, effect] of isReversed ? rules.toReversed() : rules)
        await rule(id, { when: "before-taking-damage", then: [effect] });
      await edit(brute, { "system.attributes.hp.value": 59 });
      await strike(ana, pim, "Scimitar", brute, [15, weapon]);
      await applyRoll(ana, pim, "Sneak Attack", brute, ...sneak);
      const whole = weapon + 3 + sneak[0] + sneak[1] + sneak[2];
      expect(59 - hp(brute)).toBe(Math.max(0, Math.floor(whole / 2) - 3));
    }
  });

  test("a limit and a cost count once for a blow", async () => {
    const then = [halve, count()];
    await rule("brace", { ...TALLY, when: "before-taking-damage", limit: { times: 1, per: "long-rest" }, then });
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    await applyRoll(ana, pim, "Sneak Attack", brute, 2, 2, 2);
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    expect([hp(brute), counter(brute, "tally")]).toEqual([59 - 7 - 8, 1]);
  });

  test("a cost that cannot be paid changes nothing", async () => {
    await rule("luck", { when: "before-taking-damage", then: [halve, { do: "inspiration", points: -1 }] });
    await hurt(pim, 10);
    await edit(pim, { "system.attributes.inspiration": true });
    await hurt(pim, 10);
    expect([hp(pim), attributes(pim).inspiration]).toEqual([33 - 10 - 5, false]);
    await undoApplied();
    expect([hp(pim), attributes(pim).inspiration]).toEqual([13, true]);
  });

  test("a rule's own damage is changed too, and Undo restores all of it", async () => {
    await rule("half", { when: "before-taking-damage", then: [halve] });
    await perform(pim, [{ do: "damage", formula: "9" }]);
    expect(hp(pim)).toBe(29);
    await gm.click(gm.all('.chat-log [data-hr-action="undo"]').at(-1));
    expect([hp(pim), gm.all('.chat-log [data-hr-action="undo"]')]).toEqual([33, []]);
  });

  test("a typed difference is changed, and a typed total is not", async () => {
    await rule("half", { when: "before-taking-damage", then: [halve] });
    await rule("tally", { ...TALLY, when: "takes-damage", then: [count("@damage.amount")] });
    await ana.do(ana.actor(pim).modifyTokenAttribute("attributes.hp", -8, true, true));
    await ana.do(ana.actor(pim).modifyTokenAttribute("attributes.hp", 25, false, true));
    await ana.do(ana.actor(pim).update({ "system.attributes.hp.value": 20 }));
    expect([hp(pim), counter(pim, "tally")]).toEqual([20, 13]);
    await ana.fill('input[name="system.attributes.hp.value"]', "-6", await ana.openSheet(pim));
    expect([hp(pim), counter(pim, "tally")]).toEqual([17, 16]);
  });
});

describe("damage taken", () => {
  const massive = { when: "takes-damage", if: [atLeast("damage.amount", 12)] };

  test("a rider that makes the blow large enough fires the rule once", async () => {
    await rule("shock", { ...massive, then: [{ do: "ask", roll: "save:con", dc: "@damage.amount" }] });
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    expect(requests()).toEqual([]);
    await applyRoll(ana, pim, "Sneak Attack", brute, 2, 2, 2);
    expect(requests()).toEqual([expect.stringContaining("DC 14")]);
  });

  test("a rider replaces what its weapon's damage led to", async () => {
    await rule("bleed", { ...TALLY, when: "takes-damage", then: [count("floor(@damage.amount / 5)")] });
    await rule("trip", {
      when: "takes-damage",
      if: [{ o: "NOT", v: has("self.statuses", "prone") }, is("attack.melee")],
      then: [{ do: "status", status: "prone" }],
    });
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    await applyRoll(ana, pim, "Sneak Attack", brute, 3, 2, 2);
    expect([counter(brute, "tally"), statuses(brute)]).toEqual([3, ["prone"]]);
  });

  test("temporary hit points, a changed maximum and an Undo are neither damage nor healing", async () => {
    await rule("any", { ...TALLY, when: ["takes-damage", "is-healed"], then: [count()] });
    await gm.do(gm.actor(pim).applyDamage(gm.scope.structuredClone([{ value: 5, type: "temphp" }])));
    await edit(pim, { "system.attributes.hp.tempmax": -5, "system.attributes.hp.value": 28 });
    await hurt(pim, -3);
    expect(counter(pim, "tally")).toBe(0);
    await perform(pim, [{ do: "damage", formula: "9" }]);
    expect(counter(pim, "tally")).toBe(1);
    await gm.click(gm.all('.chat-log [data-hr-action="undo"]')[0]);
    expect([hp(pim), counter(pim, "tally")]).toEqual([28, 0]);
  });

  test("undoing a fall undoes what its damage led to", async () => {
    await rule("shock", { ...massive, then: [{ do: "exhaustion" }] });
    await rule("down", { when: "falls", then: [{ do: "coin", formula: "1" }] });
    await hurt(pim, 33);
    expect(attributes(pim).exhaustion).toBe(1);
    await undoFall();
    expect([hp(pim), attributes(pim).exhaustion]).toEqual([33, 0]);
  });

  test("damage that ends a transformation counts once", async () => {
    await rule("down", { when: "falls", then: [{ do: "coin", formula: "1" }] });
    await rule("tally", { ...TALLY, when: "takes-damage", then: [count("@damage.amount")] });
    await transform(gm, pim, goblin());
    await hurt(pim, 10);
    expect([hp(pim), counter(pim, "tally")]).toEqual([30, 10]);
  });

  test("damage with no GM online is handled by its player, and damage just before a GM's reload afterwards", async () => {
    await rule("tally", { ...TALLY, when: "takes-damage", then: [count()] });
    await gm.leave();
    await ana.do(ana.actor(pim).applyDamage(3));
    await gm.join();
    gm.Hooks.once("updateActor", () => gm.disconnect());
    await ana.do(ana.actor(pim).applyDamage(3));
    await gm.reload();
    expect(counter(pim, "tally")).toBe(2);
  });

  test("a rule that damages in return stops when it comes round again", async () => {
    await rule("thorns", { when: "takes-damage", then: [{ do: "damage", formula: "1", who: "target" }] });
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    expect([hp(brute), hp(pim), gm.text('[data-card="announcement"]')]).toEqual([
      51,
      32,
      expect.stringContaining("thorns → thorns"),
    ]);
  });
});

test("healing can be changed, and counts as far as it fits", async () => {
  const oren = await table.place(cleric(), { owner: ana });
  await rule("twice", {
    when: "before-being-healed",
    if: [is("healing.source", "magic")],
    then: [{ do: "change-healing", formula: "2 * @healing.amount" }],
  });
  await rule("tally", { ...TALLY, when: "is-healed", then: [{ ...count("@healing.amount"), who: "target" }] });
  await hurt(pim, 10);
  await applyRoll(ana, oren, "Cure Wounds", pim, 4);
  expect([hp(pim), counter(oren, "tally")]).toEqual([33, 10]);
});

describe("felling", () => {
  const reward = { ...TALLY, when: "fells", then: [count("@target.size")] };

  test("fires once for whoever dealt the blow", async () => {
    await rule("trophy", reward);
    await edit(brute, { "system.attributes.hp.value": 12 });
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    expect(counter(pim, "tally")).toBe(0);
    await applyRoll(ana, pim, "Sneak Attack", brute, 2, 2, 2);
    await strike(ana, pim, "Scimitar", brute, [15, 5]);
    expect(counter(pim, "tally")).toBe(3);
  });

  test("is taken back if the victim endures", async () => {
    await rule("trophy", reward);
    await rule("down", { when: "falls", then: [{ do: "coin", formula: "1" }] });
    const orc = await table.place(fighter({ items: [relentlessEndurance()], "system.attributes.hp.value": 3 }), {
      owner: ana,
    });
    await strike(gm, brute, "Greatclub", orc, [19, 1, 1]);
    expect(counter(brute, "tally")).toBe(2);
    await ana.click('[data-hr-action="endure"]');
    expect([hp(orc), counter(brute, "tally")]).toEqual([1, 0]);
  });
});

test("a rider that makes a fall's damage massive fires a rule for that", async () => {
  const ilsa = await table.place(fighter({ "system.attributes.hp.value": 3 }), { at: [0, 1] });
  await rule("maimed", {
    when: "falls",
    if: [atLeast("damage.amount", "@self.maxHitPoints / 2")],
    then: [{ do: "exhaustion" }],
  });
  await strike(ana, pim, "Scimitar", ilsa, [15, 6]);
  expect(attributes(ilsa).exhaustion).toBe(0);
  await applyRoll(ana, pim, "Sneak Attack", ilsa, 6, 6, 1);
  expect(attributes(ilsa).exhaustion).toBe(1);
});

test.runIf(REAL)("the system's own troll takes half of a glancing blow", async () => {
  const troll = await table.place(await table.compendium("dnd5e.actors24", "Troll"), { at: [0, 1] });
  await rule("glancing", { when: "before-taking-damage", if: [is("roll.margin", 0)], then: [halve] });

  const before = hp(troll);

  await strike(ana, pim, "Scimitar", troll, [attributes(troll).ac.value - 6, 6]);
  expect(before - hp(troll)).toBe(4);
});
