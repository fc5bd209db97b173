// Own rules at a table where things do not go in a straight line.
import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, ogre } from "../fixtures/creatures.js";
import { relentlessEndurance } from "../fixtures/dying.js";
import { weapon } from "../fixtures/items.js";
import { quickRest } from "../rules/rests/resting.js";
import { revert, transform } from "../support/shapes.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import {
  answer,
  APPLIED,
  attack,
  attributes,
  check,
  HIGH_GROUND,
  hurt,
  press,
  rule,
  save,
  statuses,
  use,
} from "../data-rules/support.js";

let ilsa, foe;

const texts = (seat) => seat.all(APPLIED).map((card) => seat.text(card));
const duel = () =>
  table.fight([
    [foe, 20],
    [ilsa, 10],
  ]);

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

describe("a fall", () => {
  const fallCard = () => gm.game.messages.find(({ flags }) => flags["house-rules-5e"]?.card?.kind === "fall");

  beforeEach(() => rule("worn", { for: "players", when: "falls", then: [{ do: "exhaustion" }] }));

  test("that is undone takes along what it brought, but the Undo of a later step does not", async () => {
    await hurt(ilsa, 44);
    await hurt(ilsa, 1);
    await gm.do(gm.api.undo(gm.lastMessage));
    expect(attributes(ilsa).exhaustion).toBe(1);
    await gm.do(gm.api.undo(fallCard()));
    expect([attributes(ilsa).hp.value, attributes(ilsa).exhaustion]).toEqual([44, 0]);
  });

  test("that is endured brings nothing", async () => {
    await gm.do(ilsa.actor.createEmbeddedDocuments("Item", [relentlessEndurance()]));
    await hurt(ilsa, 44);
    await use(ana, ilsa, "Relentless Endurance");
    expect([attributes(ilsa).hp.value, attributes(ilsa).exhaustion]).toEqual([1, 0]);
  });

  test("sets the rule off once, though the GM is cut off while it is written", async () => {
    table.world.failWrite = ({ documentName }) => {
      if (documentName !== "ActiveEffect") return false;
      table.world.failWrite = null;
      setImmediate(() => gm.discard());
      return false;
    };
    await ana.do(ana.actor(ilsa).applyDamage(44));
    await gm.join();
    await table.settle();
    expect([attributes(ilsa).exhaustion, texts(ana).length]).toEqual([1, 1]);
  });

  test("is one too for a monster that dies of it", async () => {
    await rule("last-words", { for: "monsters", when: "falls", then: [{ do: "note", text: "{self} curses." }] });
    await hurt(foe, 7);
    expect(texts(ana)).toEqual(["last-words Goblin curses."]);
  });
});

describe("what lasts", () => {
  test("from a turn's start or a rest holds until the next one", async () => {
    const stat = (formula, until) => [{ do: "stat", stat: "armor-class", formula, until }];
    await rule("braced", { for: "players", when: "turn-starts", then: stat(1, "next-turn") });
    await rule("rested", { when: "finishes-rest", then: stat(2, "long-rest") });
    const { value } = attributes(ilsa).ac;
    for (let night = 1; night <= 2; night++) {
      await quickRest(ana, ilsa, "long");
      expect(attributes(ilsa).ac.value).toBe(value + 2);
    }
    const fight = await duel();
    for (let turn = 1; turn <= 3; turn++) {
      await gm.do(fight.nextTurn());
      expect(attributes(ilsa).ac.value).toBe(value + 3);
    }
  });

  test("still ends once its rule is rewritten, and its exhaustion goes with a rule that is deleted", async () => {
    const fight = await duel();
    const then = [
      { do: "status", status: "blinded" },
      { do: "exhaustion", until: "long-rest" },
    ];
    await rule("dazzled", { when: "sheet-button", then });
    await press(ana, ilsa, "world.dazzled");
    await rule("dazzled", { when: "sheet-button", then: [{ do: "note", text: "Ow." }] });
    await gm.do(fight.nextTurn());
    expect(statuses(ilsa)).toEqual(["exhaustion"]);
    await gm.do(gm.api.deleteRule("world.dazzled"));
    expect(attributes(ilsa).exhaustion).toBe(0);
  });

  test("can be ended by a rule, with the statuses that it brings along", async () => {
    await rule("shake", { when: "sheet-button", then: [{ do: "end-status", status: "stunned" }] });
    await gm.do(ilsa.actor.toggleStatusEffect("stunned"));
    await press(ana, ilsa, "world.shake");
    expect(statuses(ilsa)).toEqual([]);
  });
});

describe("with several targets", () => {
  let brute;

  beforeEach(async () => {
    brute = await table.place(ogre(), { at: [0, 1] });
  });

  test("the creature pays once, and each target is hurt by its own numbers", async () => {
    await rule("sweep", {
      when: "after-attack",
      if: [{ k: "roll.passed", v: true }],
      then: [{ do: "exhaustion" }, { do: "damage", formula: "@target.attributes.hp.value - 1", who: "target" }],
    });
    await ana.target(foe, brute);
    await attack(ana, ilsa, "Longsword", 15);
    expect([attributes(ilsa).exhaustion, attributes(foe).hp.value, attributes(brute).hp.value]).toEqual([1, 1, 1]);
  });

  test("a roll stays as it is, and the target that meets the conditions gets the rest", async () => {
    await rule("bane", {
      when: "before-attack",
      if: [{ k: "target.hitPoints", o: "lt", v: 100 }],
      then: [
        { do: "bonus", formula: 2 },
        { do: "status", status: "frightened", who: "target" },
      ],
    });
    await hurt(brute, 1);
    await ana.target(foe, brute);
    const { total } = await attack(ana, ilsa, "Longsword", 10);
    expect([total, statuses(foe), statuses(brute)]).toEqual([17, [], ["frightened"]]);
  });
});

describe("a roll that is rolled again", () => {
  const BUTTON = '[data-hr-action="world.again"]';

  beforeEach(() => rule("again", { when: "card-button", then: [{ do: "reroll" }] }));

  test("is marked as replaced, and inspiration cannot go to it", async () => {
    await table.rules({ inspiration: "pool" });
    await gm.do(gm.api.awardInspiration(gm.game.users.get(ana.id)));
    const { parent: old } = await check(ana, ilsa, { skill: "acr" }, 2);
    dice(17);
    await ana.click(BUTTON, ana.card(old));
    expect([gm.card(old).matches(".hr-replaced"), gm.notes(old)]).toEqual([
      true,
      ["again Rerolled: this result no longer counts."],
    ]);
    await expect(ana.api.rerollWithInspiration(old)).rejects.toThrow();
  });

  test("is not offered where it has settled a question", async () => {
    await rule("trip", { when: "sheet-button", then: [{ do: "ask", roll: "save:dex", dc: 15 }] });
    await press(ana, ilsa, "world.trip");
    await answer(ana, 2);
    expect(ana.find(BUTTON)).toBeNull();
  });
});

test("a blind roll gives its player no note, card or button", async () => {
  const twenty = [{ k: "roll.natural", v: 20 }];
  const then = [
    { do: "note", text: "A twenty." },
    { do: "coin", formula: 1 },
  ];
  await rule("lucky", { when: "after-check", if: twenty, then });
  await rule("again", { when: "card-button", if: twenty, then: [{ do: "reroll" }] });
  dice(20);
  const blind = ana.game.release.generation > 13 ? ["messageMode", "blind"] : ["rollMode", "blindroll"];
  await ana.game.settings.set("core", ...blind);
  const [roll] = await ana.do(ana.actor(ilsa).rollSkill({ skill: "acr" }, { ...NO_DIALOG }));
  await ana.game.settings.set("core", blind[0], blind[0] === "rollMode" ? "publicroll" : "public");
  expect([ana.notes(roll.parent), texts(ana), ana.find('[data-hr-action="world.again"]')]).toEqual([[], [], null]);
  dice(3);
  await gm.click('[data-hr-action="world.again"]');
  expect(ana.lastMessage.isContentVisible).toBe(false);
});

test("a question is withdrawn when it is undone, or its rule is rewritten", async () => {
  await rule("trip", { when: "sheet-button", then: [{ do: "exhaustion" }, { do: "ask", roll: "save:dex", dc: 15 }] });
  await press(ana, ilsa, "world.trip");
  await gm.click('.chat-log [data-hr-action="undo"]');
  expect(ana.find('.chat-log [data-card="question"] [data-hr-action="roll"]')).toBeNull();
  await press(ana, ilsa, "world.trip");
  await rule("trip", { when: "sheet-button", then: [{ do: "ask", roll: "save:str", dc: 15 }] });
  expect(ana.find('.chat-log [data-card="question"] [data-hr-action="roll"]')).toBeNull();
});

test("what cannot be known does not hold inside a group either", async () => {
  const far = { o: "NOT", v: { k: "target.distance", o: "lte", v: 30 } };
  await save({ ...HIGH_GROUND, if: { o: "OR", v: [far, { k: "attack.ranged", v: true }] } });
  expect((await attack(ana, ilsa, "Longsword", 10)).total).toBe(17);
});

test("an item goes by the name on the sheet, and temporary hit points do not add up", async () => {
  await gm.do(gm.item(ilsa, "Longsword").update({ name: "Widow’s Thorn", "system.identifier": "longsword" }));
  const then = [{ do: "temporary-hit-points", formula: "1d6" }];
  await rule("thirst", { when: "after-attack", if: [{ k: "item.name", v: "widow's thorn" }], then });
  const held = [];
  for (const face of [3, 2, 5]) {
    await attack(ana, ilsa, "Widow’s Thorn", 10, face);
    held.push(attributes(ilsa).hp.temp);
  }
  expect(held).toEqual([3, 3, 5]);
});

test("the world check's rolls are neither refused nor followed up", async () => {
  await table.rules("maximum-potions");
  await rule("dry", { when: "before-healing", then: [{ do: "refuse" }, { do: "exhaustion" }] });
  table.dice.strict = false;
  const { rules } = await gm.do(gm.api.checkWorld());
  expect([rules.filter(({ ok }) => !ok), gm.notices, texts(gm)]).toEqual([[], [], []]);
});

test("once between long rests is once, in whichever shape", async () => {
  const once = [{ k: "times.longRest", o: "lte", v: 1 }];
  await rule("knack", { when: "before-check", if: once, then: [{ do: "bonus", formula: 100 }] });
  const isHelped = async (who) => (await check(ana, who, { skill: "acr" }, 10)).total > 100;
  const beast = await transform(ana, ilsa, ogre());
  expect(await isHelped(beast)).toBe(true);
  expect(await isHelped(await revert(ana, beast))).toBe(false);
});

test("a natural 20 takes the first of the initiative slots", async () => {
  await table.rules("initiative-slots");
  await rule("quick", { when: "after-initiative", if: [{ k: "roll.natural", v: 20 }], then: [{ do: "initiative" }] });
  const fight = await table.fight(
    [
      [foe, 30],
      [ilsa, null],
    ],
    { start: false },
  );
  dice(20);
  await gm.do(fight.rollAll());
  await gm.do(fight.startCombat());
  expect(fight.turns.map(({ name }) => name)).toEqual(["Ilsa", "Goblin"]);
});

test.runIf(REAL).for([
  ["oneHanded", "thrown", 2],
  ["thrown", "oneHanded", 0],
])("high ground follows a javelin from %s to %s in the dialog, on a metric scene", async ([first, chosen, bonus]) => {
  await save(HIGH_GROUND);
  await gm.do(gm.canvas.scene.update({ "grid.distance": 1.5, "grid.units": "m" }));
  await gm.do(ilsa.update({ elevation: 3 }));
  await gm.do(ilsa.actor.createEmbeddedDocuments("Item", [await table.compendium("dnd5e.items", "Javelin")]));
  await ana.target(foe);
  void ana.activity(ilsa, "Javelin", "attack").rollAttack({ attackMode: first });
  await table.settle();
  await ana.fill('.roll-configuration [name="attackMode"]', chosen);
  dice(10);
  await ana.click('.roll-configuration [data-action="normal"]');
  const plain = 10 + Number(ana.item(ilsa, "Javelin").labels.modifier);
  expect(ana.lastMessage.rolls[0].total).toBe(plain + bonus);
});

test.runIf(REAL)("the damage of a thrown javelin counts as ranged afterwards too", async () => {
  await rule("far", { when: "after-damage", if: [{ k: "attack.ranged", v: true }], then: [{ do: "exhaustion" }] });
  await gm.do(ilsa.actor.createEmbeddedDocuments("Item", [await table.compendium("dnd5e.items", "Javelin")]));
  for (const attackMode of ["oneHanded", "thrown"]) {
    dice(3);
    await ana.do(ana.activity(ilsa, "Javelin", "attack").rollDamage({ attackMode }, { ...NO_DIALOG }));
    expect(attributes(ilsa).exhaustion).toBe(Number(attackMode === "thrown"));
  }
});

test("two lasting effects of one rule are told apart, on its card and on the sheet", async () => {
  const then = [{ do: "stat", stat: "speed", how: "set", formula: "0" }, { do: "edge" }];
  await rule("aim", { when: "sheet-button", then });
  await press(ana, ilsa, "world.aim");
  expect(texts(ana)).toEqual([expect.stringContaining("Ilsa: speed set to 0, until")]);
  expect(ilsa.actor.effects.map(({ name }) => name)).toEqual(["aim: speed set to 0", "aim: advantage on attacks"]);
});

describe("a rule on falling, written as briefly as it can be", () => {
  beforeEach(() => rule("worn-down", { for: "players", when: "falls", then: [{ do: "exhaustion", levels: 1 }] }));

  test("is applied once with two GMs online", async () => {
    await table.seats.secondGM.join();
    await hurt(ilsa, 44);
    await hurt(foe, 44);
    expect([attributes(ilsa).exhaustion, attributes(foe).exhaustion, texts(ana).length]).toEqual([1, 0, 1]);
  });

  test("is applied, and taken back by Relentless Endurance, with no GM online", async () => {
    await gm.do(ilsa.actor.createEmbeddedDocuments("Item", [relentlessEndurance()]));
    await gm.leave();
    const level = () => ana.actor(ilsa).system.attributes.exhaustion;
    await ana.do(ana.actor(ilsa).applyDamage(44));
    expect(level()).toBe(1);
    await use(ana, ilsa, "Relentless Endurance");
    expect(level()).toBe(0);
  });
});

test.each([
  ["item.name", "exact", [12, 10]],
  ["item.identifier", "exact", [12, 10]],
  ["self.carries", "has", [12, 12]],
])("%s tells apart items whose names have no Latin letters", async (k, o, expected) => {
  const names = ["長剣 +1", "短剣 +1"];
  const items = names.map((name) => weapon(name, "1d8", "slashing", { identifier: "" }));
  await gm.do(gm.actor(ilsa).createEmbeddedDocuments("Item", gm.scope.structuredClone(items)));
  const usual = (await attack(ana, ilsa, names[0], 10)).total - 10;
  await rule("keen", { when: "before-attack", if: [{ k, o, v: names[0] }], then: [{ do: "bonus", formula: "2" }] });
  await rule("other", { when: "before-attack", if: [{ k, o, v: "弓 +1" }], then: [{ do: "bonus", formula: "5" }] });
  const totals = [];
  for (const name of names) totals.push((await attack(ana, ilsa, name, 10)).total - usual);
  expect(totals).toEqual(expected);
});
