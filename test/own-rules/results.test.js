// Changing the result of a d20 test. Ilsa has +7 to hit, +2 on Constitution saves and +0 in History.
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import {
  answer,
  appliedTexts,
  attack,
  attributes,
  check,
  edit,
  hurt,
  press,
  rule,
  statuses,
  undoApplied,
} from "../data-rules/support.js";
import { fighter, goblin } from "../fixtures/creatures.js";
import { attackFromCard, damageFromCard } from "../support/rolls.js";
import { ana, dice, gm, table } from "../support/table.js";
import { atLeast, deathSave, hp, is, pressOnCard, showsHit } from "./play.js";

const NUDGE = { when: "after-d20", optional: true, then: [{ do: "add-to-total", formula: "1d4" }] };
const tally = () => [attributes(ilsa).death.success, attributes(ilsa).death.failure];

let ilsa, foe;

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
  await ana.target(foe);
});

test.for([
  [{ do: "succeed" }, 2, true],
  [{ do: "fail" }, 20, false],
  [{ do: "shift-dc", formula: "3" }, 10, false],
  [{ do: "add-to-total", formula: "-3" }, 10, false],
  [{ do: "add-to-total", formula: "6" }, 2, true],
])(
  "after %j on a %i, the card, the damage and other rules take the attack as a hit: %s",
  async ([effect, face, hits]) => {
    await rule("watch", { when: "after-attack", if: [is("roll.passed")], then: [{ do: "coin", formula: "1" }] });
    await rule("change", { when: "after-attack", then: [effect] });
    const { usage, attack: card } = await attackFromCard(ana, ilsa, "Longsword", [face]);
    expect([showsHit(card), gm.actor(ilsa).system.currency.gp, gm.own(card).rolls[0].d20.total]).toEqual([
      hits,
      Number(hits),
      face,
    ]);
    expect((await damageFromCard(ana, usage, [5])).rolls[0].total).toBe(9);
  },
);

test("a roll that is made critical deals critical damage, and a 1 that is made a hit is not a fumble", async () => {
  await table.rules("fumble-opening");
  await rule("lucky", { when: "after-attack", then: [{ do: "critical" }] });
  const { usage, attack: card } = await attackFromCard(ana, ilsa, "Longsword", [1]);
  expect([showsHit(card), gm.find('[data-card="opening"]')]).toEqual([true, null]);
  expect((await damageFromCard(ana, usage, [5, 6])).rolls[0].total).toBe(15);
});

test("any mix of changes gives the result of plain arithmetic, in every order of saving", async () => {
  const changes = fc.record({
    face: fc.integer({ min: 1, max: 20 }),
    bonus: fc.integer({ min: -5, max: 5 }),
    shift: fc.integer({ min: -5, max: 5 }),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  });
  for (const { face, bonus, shift, order } of fc.sample(changes, { seed: 22, numRuns: 6 })) {
    const rules = [
      { then: [{ do: "add-to-total", formula: String(bonus) }] },
      { then: [{ do: "shift-dc", formula: String(shift) }] },
      { if: [atLeast("roll.margin", -2)], then: [{ do: "succeed" }] },
      { if: [atLeast("roll.natural", 15)], then: [{ do: "fail" }] },
    ];
    for (const [place, index] of order.entries()) await rule(`r${place}`, { when: "after-check", ...rules[index] });
    const [roll] = gm.own((await check(ana, ilsa, { skill: "his", target: 12 }, face)).parent).rolls;
    const margin = face + bonus - 12 - shift;
    const [succeeds, fails] = [margin >= -2, face >= 15];
    expect([roll.total, roll.options.target, roll.isSuccess]).toEqual([
      face + bonus,
      12 + shift,
      succeeds === fails ? margin >= 0 : succeeds,
    ]);
  }
});

test("a rule that turns a failure into a success pays for it, and stops at its limit", async () => {
  const then = [{ do: "succeed" }, { do: "exhaustion" }];
  await rule("grit", {
    when: "after-check",
    if: [is("roll.passed", false)],
    limit: { times: 1, per: "long-rest" },
    then,
  });
  const results = [];
  for (let count = 0; count < 2; count++)
    results.push((await check(ana, ilsa, { skill: "his", target: 15 }, 5)).isSuccess);
  expect([results, attributes(ilsa).exhaustion]).toEqual([[true, false], 1]);
});

test("a reroll is judged anew", async () => {
  await rule("ones", { when: "after-check", if: [is("roll.natural", 1)], then: [{ do: "fail" }] });
  await rule("twenties", { when: "after-check", if: [is("roll.natural", 20)], then: [{ do: "succeed" }] });
  await rule("again", { when: "card-button", then: [{ do: "reroll" }] });
  await pressOnCard(ana, (await check(ana, ilsa, { skill: "his", target: 25 }, 1)).parent, "again", 20);
  expect([gm.lastMessage.rolls[0].isSuccess, gm.notes().filter((note) => note.includes("Counts as"))]).toEqual([
    true,
    [expect.stringMatching(/^twenties/)],
  ]);
});

describe("a change to a posted roll", () => {
  test("moves other rules along, and so does its Undo", async () => {
    await rule("nudge", NUDGE);
    await rule("miss", {
      when: "after-attack",
      if: [is("roll.passed", false)],
      then: [{ do: "status", status: "prone" }],
    });
    const { parent } = await attack(ana, ilsa, "Longsword", 6);
    expect([showsHit(parent), statuses(ilsa)]).toEqual([false, ["prone"]]);
    await pressOnCard(ana, parent, "nudge", 2);
    expect([showsHit(parent), statuses(ilsa), ana.notes(parent), ana.find('[data-hr-action="undo"]')]).toEqual([
      true,
      [],
      ["nudge +2 to the total."],
      null,
    ]);
    await undoApplied();
    expect([gm.own(parent).rolls[0].total, showsHit(parent), statuses(ilsa), ana.notes(parent)]).toEqual([
      13,
      false,
      ["prone"],
      [],
    ]);
  });

  test("turns a failed roll request into a passed one", async () => {
    await rule("nudge", NUDGE);
    const ask = {
      do: "ask",
      roll: "save:con",
      dc: "12",
      pass: [{ do: "coin", formula: "1" }],
      fail: [{ do: "damage", formula: "5" }],
    };
    await rule("trap", { when: "sheet-button", then: [ask] });
    await press(ana, ilsa, "world.trap");
    await answer(ana, 8);
    expect(hp(ilsa)).toBe(39);
    await pressOnCard(
      ana,
      ana.game.messages.contents.findLast(({ rolls }) => rolls.length),
      "nudge",
      2,
    );
    expect([hp(ilsa), gm.actor(ilsa).system.currency.gp]).toEqual([44, 1]);
  });

  test("works with no GM online", async () => {
    await rule("nudge", NUDGE);
    await gm.leave();
    const { parent } = await check(ana, ilsa, { skill: "his" }, 6);
    expect((await pressOnCard(ana, parent, "nudge", 3)).total).toBe(9);
    await gm.join();
    await undoApplied();
    expect(gm.own(parent).rolls[0].total).toBe(6);
  });
});

test("a roll request goes by a forced result and a shifted DC", async () => {
  await rule("harder", { when: "after-save", then: [{ do: "shift-dc", formula: "5" }] });
  await rule("twenties", { when: "after-save", if: [is("roll.natural", 2)], then: [{ do: "succeed" }] });
  await rule("trap", {
    when: "sheet-button",
    then: [{ do: "ask", roll: "save:con", dc: "12", fail: [{ do: "damage", formula: "5" }] }],
  });
  for (const [face, left] of [
    [2, 44],
    [14, 39],
    [15, 39],
  ]) {
    await press(ana, ilsa, "world.trap");
    await answer(ana, face);
    expect(hp(ilsa)).toBe(left);
  }
});

describe.for([
  ["no dying rule", []],
  ["a dying rule", ["worn"]],
])("a death save with %s", ([, dying]) => {
  beforeEach(async () => {
    for (const id of dying) await rule(id, { when: "fails-death-save", then: [{ do: "exhaustion" }] });
    await hurt(ilsa, 44);
  });

  test.for([
    ["succeed", 1, [1, 0], 0],
    ["fail", 20, [0, 1], 0],
    ["critical", 5, [0, 0], 1],
  ])("goes by %s on a %i", async ([effect, face, saves, hitPoints]) => {
    await rule("fate", { when: "after-death-save", then: [{ do: effect }] });
    await deathSave(ana, ilsa, face);
    expect([tally(), hp(ilsa)]).toEqual([saves, hitPoints]);
  });

  test("is counted again when its total is changed, even the third failure", async () => {
    await rule("nudge", NUDGE);
    await edit(ilsa, { "system.attributes.death.failure": 2 });
    const { parent } = await deathSave(ana, ilsa, 8);
    await pressOnCard(ana, parent, "nudge", 2);
    expect([tally(), attributes(ilsa).exhaustion, statuses(ilsa).includes("dead")]).toEqual([[1, 2], 0, false]);
  });

  test("is counted again when it is rerolled, and cannot be changed after further damage", async () => {
    await rule("again", { when: "card-button", then: [{ do: "reroll" }] });
    await pressOnCard(ana, (await deathSave(ana, ilsa, 8)).parent, "again", 12);
    expect([tally(), attributes(ilsa).exhaustion]).toEqual([[1, 0], 0]);
    await deathSave(ana, ilsa, 15);
    await edit(ilsa, { "system.attributes.death.failure": 1 });
    expect(ana.find('[data-hr-action="world.again"]')).toBeNull();
  });
});

test("a secret death save goes by a forced result, and stays secret", async () => {
  await table.rules("secret-death-saves");
  await rule("fate", {
    when: "after-death-save",
    then: [{ do: "succeed" }, { do: "note", text: "Fate." }, { do: "coin", formula: "1" }],
  });
  await hurt(ilsa, 44);
  await deathSave(ana, ilsa);
  dice(3);
  await answer(gm);
  expect([gm.text('[data-card="secretSave"]'), appliedTexts(ana)]).toEqual([expect.stringMatching(/success/i), []]);
  expect([appliedTexts(gm).length, gm.actor(ilsa).system.currency.gp]).toEqual([1, 1]);
});
