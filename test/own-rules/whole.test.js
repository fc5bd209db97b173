// A rule happens whole or not at all, and no more often than its limit.
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin } from "../fixtures/creatures.js";
import { purse } from "../fixtures/potions.js";
import { quickRest } from "../rules/rests/resting.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";
import {
  answer,
  appliedCard,
  appliedTexts,
  attack,
  attributes,
  check,
  edit,
  press,
  rule,
  speedOf,
  statuses,
} from "../data-rules/support.js";

const PLUS_TWO = { do: "bonus", formula: "2" };
const SPEND = { do: "inspiration", points: -1 };

let ilsa, foe;

const inspire = () => edit(ilsa, { "system.attributes.inspiration": true });
const swing = async () => (await attack(ana, ilsa, "Longsword", 10)).total;
const duel = () =>
  table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);
const announcements = (seat) => seat.all('.chat-log [data-card="announcement"]').map((card) => seat.text(card));

function closeBrowserAtFirstRequest() {
  table.world.failWrite = ({ documentName }) => {
    if (documentName !== "User") return false;
    table.world.failWrite = null;
    ana.disconnect();
    setImmediate(() => ana.discard());
    return true;
  };
}

beforeEach(async () => {
  ilsa = await table.place(fighter(purse({ gp: 5 })), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

test("a bonus is given only while its price can be paid, and one point buys one rule", async () => {
  for (const id of ["first", "second"]) await rule(id, { when: "before-attack", then: [PLUS_TWO, SPEND] });
  expect(await swing()).toBe(17);
  await inspire();
  expect([await swing(), attributes(ilsa).inspiration, await swing(), ana.notices]).toEqual([19, false, 17, []]);
});

test("a rule that is refused for any reason changes no roll, count or cost", { timeout: 900_000 }, async () => {
  const gains = [
    PLUS_TWO,
    { do: "advantage" },
    { do: "minimum", face: 15 },
    { do: "note", text: "Yes." },
    { do: "coin", formula: "-2" },
    { do: "exhaustion" },
    { do: "damage", formula: "3", who: "target" },
    { do: "status", status: "prone" },
  ];
  const refusals = [
    SPEND,
    { do: "coin", formula: "-6" },
    { do: "charges", item: "Longsword" },
    { do: "heal", formula: "1 / @abilities.int.mod" },
  ];
  const effects = fc
    .tuple(fc.subarray(gains, { minLength: 1 }), fc.constantFrom(...refusals))
    .chain(([some, refused]) => fc.shuffledSubarray([...some, refused], { minLength: some.length + 1 }));
  const counting = fc.constantFrom(
    {},
    { limit: { times: 1, per: "long-rest" } },
    { if: [{ k: "times.longRest", o: "lte", v: 1 }] },
  );
  await ana.target(foe);
  const world = () =>
    JSON.stringify([ilsa, foe].map(({ actor }) => [actor._source.system, actor._source.flags, actor._source.effects]));
  await swing();
  const before = world();
  for (const [then, more] of fc.sample(fc.tuple(effects, counting), {
    seed: 3,
    numRuns: process.env.SWEEP ? 100 : 10,
  })) {
    await rule("mixed", { when: "before-attack", then, ...more });
    const roll = await attack(ana, ilsa, "Longsword", 10);
    expect([roll.total, ana.notes(roll.parent), appliedTexts(), world()], JSON.stringify(then)).toEqual([
      17,
      [],
      [],
      before,
    ]);
  }
});

test("with no GM online, a rule that must reach a target changes no roll either", async () => {
  await rule("bane", { when: "before-attack", then: [PLUS_TWO, { do: "status", status: "prone", who: "target" }] });
  await ana.target(foe);
  await gm.leave();
  expect(await swing()).toBe(17);
});

test.for([
  ["attacked", () => attack(ana, ilsa, "Longsword", 3, 12)],
  ["moved", () => ana.do(ana.own(ilsa).update({ y: 300 }))],
])("a player cannot take a price back once she has %s with its benefit, but the GM can", async ([, act]) => {
  await rule("aim", {
    when: "sheet-button",
    then: [{ do: "stat", stat: "speed", how: "set", formula: "5" }, { do: "edge" }],
  });
  await press(ana, ilsa, "world.aim");
  await act();
  await expect(ana.do(ana.api.undo(ana.own(appliedCard())))).rejects.toThrow("only a GM");
  await gm.do(gm.api.undo(appliedCard()));
  expect(speedOf(ilsa)).toBe(30);
});

describe.for([
  ["a limit", { limit: { times: 1, per: "long-rest" } }],
  ["a condition", { if: [{ k: "times.longRest", o: "lte", v: 1 }] }],
])("a button that is once per long rest by %s", ([, once]) => {
  const save = () =>
    rule("trip", { when: "sheet-button", ...once, then: [SPEND, { do: "damage", formula: "1", who: "target" }] });
  const button = async () => ana.get('[data-entry="world.trip"]', await ana.openSheet(ilsa));
  async function use() {
    await inspire();
    await ana.target(foe);
    await press(ana, ilsa, "world.trip");
    return 7 - attributes(foe).hp.value;
  }

  beforeEach(save);

  test("is not spent by a press with no target or no price, and then looks spent until the rest", async () => {
    await press(ana, ilsa, "world.trip");
    await ana.target(foe);
    await press(ana, ilsa, "world.trip");
    expect([await use(), await use(), attributes(ilsa).inspiration]).toEqual([1, 1, true]);
    expect(ana.notices).toEqual([
      "trip needs a target. Nothing was used.",
      "Ilsa does not have enough inspiration.",
      "trip has been used. It comes back after a long rest.",
    ]);
    expect([(await button()).getAttribute("aria-disabled"), ana.text(await button())]).toEqual([
      "true",
      "trip (back after a long rest)",
    ]);
    await quickRest(ana, ilsa, "long");
    expect([ana.text(await button()), await use()]).toEqual(["trip", 2]);
  });

  test("comes back after a rest while the rule is off, and for a new rule with its name", async () => {
    await use();
    await table.rules({ "world.trip": false });
    await quickRest(ana, ilsa, "long");
    await table.rules("world.trip");
    expect(await use()).toBe(2);
    await gm.do(gm.api.deleteRule("world.trip"));
    await save();
    expect(await use()).toBe(3);
  });
});

test("a limit of two per turn holds for a bonus, and starts again with the next turn", async () => {
  await rule("flurry", { when: "before-attack", limit: { times: 2, per: "turn" }, then: [PLUS_TWO] });
  const fight = await duel();
  expect([await swing(), await swing(), await swing()]).toEqual([19, 19, 17]);
  await gm.do(fight.nextTurn());
  expect(await swing()).toBe(19);
});

test("a card's button stays when its price is refused", async () => {
  const BUTTON = '[data-hr-action="world.again"]';
  await rule("again", { when: "card-button", limit: { times: 1, per: "short-rest" }, then: [SPEND, { do: "reroll" }] });
  await check(ana, ilsa, { skill: "acr" }, 2);
  await ana.click(BUTTON);
  await inspire();
  dice(17);
  await ana.click(BUTTON);
  expect([ana.lastMessage.rolls[0].total, ana.notices]).toEqual([18, ["Ilsa does not have enough inspiration."]]);
});

test("a rule that asks for the roll that sets it off stops, and the GM is told", async () => {
  await rule("echo", { when: "after-save", then: [{ do: "ask", roll: "save:con", dc: "10" }] });
  dice(10);
  await ana.do(ana.actor(ilsa).rollSavingThrow({ ability: "con" }, { ...NO_DIALOG }));
  await answer(ana, 10);
  expect([ana.find('[data-card="question"] [data-hr-action="roll"]'), announcements(gm)]).toEqual([
    null,
    [expect.stringContaining("echo → echo")],
  ]);
});

test.for(["damage", "bonus"])("%s that divides by 0 does not happen, and the GM is told", async (effect) => {
  await rule("odd", { when: "before-attack", then: [{ do: effect, formula: "6 / @abilities.int.mod" }] });
  expect([await swing(), attributes(ilsa).hp.value, announcements(gm)]).toEqual([
    17,
    44,
    [expect.stringContaining("divide by 0")],
  ]);
});

test.for(["before-attack", "after-attack", "after-damage", "uses-item"])(
  "a rule for %s happens once though the roller's browser closes as the card is posted",
  async (when) => {
    await rule("trip", { when, then: [{ do: "damage", formula: "2", who: "target" }] });
    await ana.target(foe);
    const activity = ana.activity(ilsa, "Longsword");
    const method = { "after-damage": "rollDamage", "uses-item": "use" }[when] ?? "rollAttack";
    closeBrowserAtFirstRequest();
    if (method !== "use") dice(5);
    void activity[method]({ subsequentActions: false }, { ...NO_DIALOG });
    await table.settle();
    await ana.join();
    expect(attributes(foe).hp.value).toBe(5);
    await gm.do(gm.api.undo(appliedCard()));
    await ana.leave();
    expect([attributes(foe).hp.value, statuses(foe)]).toEqual([7, []]);
  },
);

test.for([
  ["before-hit-die", "rollHitDie", [5]],
  ["after-hit-die", "rollHitDie", [5]],
  ["finishes-rest", "shortRest", []],
])(
  "a rule for %s happens once though the roller's browser closes as the card is posted",
  async ([when, method, faces]) => {
    await rule("toll", { when, then: [{ do: "coin", formula: "-2" }] });
    closeBrowserAtFirstRequest();
    dice(...faces);
    void ana.actor(ilsa)[method]({ dialog: false });
    await table.settle();
    await ana.join();
    expect(gm.actor(ilsa).system.currency.gp).toBe(3);
    await gm.do(gm.api.undo(appliedCard()));
    await ana.leave();
    expect(gm.actor(ilsa).system.currency.gp).toBe(5);
  },
);
