// Optional rules, choices, who is near, the later triggers and facts, resources and macros.
import { beforeEach, describe, expect, test } from "vitest";
import {
  appliedTexts,
  attack,
  attributes,
  check,
  edit,
  give,
  hurt,
  openForm,
  perform,
  press,
  rollTable,
  rule,
  save,
  stateOf,
  statuses,
  toggle,
  undoApplied,
  use,
  FORM,
} from "../data-rules/support.js";
import { dagger, shield } from "../fixtures/attacks.js";
import { cleric, fighter, goblin, rogue, wizard } from "../fixtures/creatures.js";
import { ward } from "../fixtures/dying.js";
import { item } from "../fixtures/items.js";
import { ana, ben, dice, gm, REAL, table } from "../support/table.js";
import { add, click, editSaved, fill, ownRules, texts } from "./form.js";
import { atLeast, atMost, choose, counter, has, hp, is, passTime, requests, rest } from "./play.js";

const SPEND = { do: "inspiration", points: -1 };
const COIN = { do: "coin", formula: "1" };
const gold = (who) => gm.actor(who).system.currency.gp;
const inspire = () => edit(ilsa, { "system.attributes.inspiration": true });
const box = (id) => `[data-option="world.${id}"]`;

let ilsa, foe;

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana, at: [2, 2] });
  foe = await table.place(goblin(), { at: [3, 2] });
});

/** Opens a roll's dialog, lets `act` use it, and confirms it with its default button. */
async function inDialog(start, act, ...faces) {
  const rolling = start();
  await table.settle();
  await act();
  dice(...faces);
  await ana.click(".roll-configuration button[autofocus]");
  return (await rolling)?.[0];
}

describe("an optional rule", () => {
  const history = () => ana.actor(ilsa).rollSkill({ skill: "his" });

  test("changes the roll only while its box is ticked, however often it is toggled", async () => {
    await rule("luck", {
      when: "before-check",
      optional: true,
      then: [{ do: "bonus", formula: "2" }, { do: "advantage" }, SPEND],
    });
    await inspire();
    const toggled =
      (...states) =>
      async () => {
        for (const state of states) await ana.fill(box("luck"), state);
      };
    const plain = await inDialog(history, toggled(true, false), 10);
    expect([plain.total, ana.notes(plain.parent), attributes(ilsa).inspiration]).toEqual([10, [], true]);
    const lucky = await inDialog(history, toggled(true, false, true), 3, 10);
    expect([lucky.total, attributes(ilsa).inspiration]).toEqual([12, false]);
    await inDialog(history, () => expect(ana.find(box("luck"))).toBeNull(), 10);
  });

  test("is not rolled if two ticked rules need the same last point", async () => {
    for (const id of ["one", "two"])
      await rule(id, { when: "before-check", optional: true, then: [{ do: "bonus", formula: "2" }, SPEND] });
    await inspire();
    const roll = await inDialog(history, async () => {
      for (const id of ["one", "two"]) await ana.fill(box(id), true);
    });
    expect([roll, attributes(ilsa).inspiration, ana.notices.at(-1)]).toEqual([
      undefined,
      true,
      expect.stringContaining("not have enough inspiration"),
    ]);
  });

  test("is judged again when the dialog's attack mode changes", async () => {
    await give(ilsa, dagger());
    await rule("power", {
      when: "before-attack",
      optional: true,
      if: [is("attack.melee")],
      then: [{ do: "bonus", formula: "-5" }],
    });
    const throwIt = async () => {
      await ana.fill(box("power"), true);
      await ana.fill('.roll-configuration [name="attackMode"]', "thrown");
      expect(ana.find(box("power"))).toBeNull();
    };
    expect((await inDialog(() => ana.activity(ilsa, "Dagger").rollAttack(), throwIt, 10)).total).toBe(17);
  });

  test("adds to initiative once", async () => {
    await rule("luck", { when: "before-d20", optional: true, then: [{ do: "bonus", formula: "2" }, SPEND] });
    await inspire();
    await table.fight([[ilsa, null]], { start: false });
    await inDialog(
      () => ana.actor(ilsa).rollInitiativeDialog(),
      () => ana.fill(box("luck"), true),
      10,
    );
    const card = gm.game.messages.find(({ rolls }) => rolls.length);
    expect([
      Math.floor(gm.own(ilsa).combatant.initiative),
      attributes(ilsa).inspiration,
      gm.notes(card).length,
    ]).toEqual([13, false, 1]);
  });

  test("is a checkbox in the damage dialog", async () => {
    await rule("heave", {
      when: "before-damage",
      optional: true,
      then: [
        { do: "bonus", formula: "1d6" },
        { do: "hit-dice", formula: "-1" },
      ],
    });
    const damage = () => ana.activity(ilsa, "Longsword").rollDamage();
    expect(
      (await inDialog(damage, () => expect(ana.text(".hr-dialog-options")).toContain("costs 1 hit die"), 5)).total,
    ).toBe(9);
    expect([
      (await inDialog(damage, () => ana.fill(box("heave"), true), 5, 6)).total,
      attributes(ilsa).hd.value,
    ]).toEqual([15, 4]);
  });

  test("is otherwise offered on a card, to the creature's owners, and only the newest offer stands", async () => {
    await ben.join();
    await rule("rally", {
      when: "takes-damage",
      optional: true,
      then: [
        { do: "heal", formula: "@damage.amount" },
        { do: "hit-dice", formula: "-1" },
      ],
    });
    for (const amount of [10, 4]) await hurt(ilsa, amount);
    expect([hp(ilsa), ben.find('[data-card="offer"]')]).toEqual([30, null]);
    await ana.click(ana.all('[data-hr-action="accept"]')[0]);
    await ana.click('[data-hr-action="accept"]');
    expect([hp(ilsa), attributes(ilsa).hd.value]).toEqual([34, 4]);
    await ana.click('[data-hr-action="undo"]');
    expect([hp(ilsa), attributes(ilsa).hd.value]).toEqual([30, 5]);
  });
});

test("a button's pick from a list decides its effects, and a bad or cancelled choice changes nothing", async () => {
  const then = [
    {
      do: "compare",
      formula: "@choice.value",
      atLeast: "2",
      pass: [{ do: "status", status: "poisoned" }],
      fail: [COIN],
    },
  ];
  await rule("round", { when: "sheet-button", choice: { type: "list", options: ["Water", "<i>Grog</i>"] }, then });
  await rule("jump", {
    when: "sheet-button",
    choice: { type: "number", max: 20 },
    if: [atLeast("choice.value", 10)],
    then: [COIN],
  });
  for (const [id, value] of [
    ["round", "2"],
    ["jump", "21"],
    ["jump", "9"],
    ["jump", ""],
  ]) {
    await press(ana, ilsa, `world.${id}`);
    expect(ana.find("dialog select i")).toBeNull();
    await choose(ana, value);
  }
  await press(ana, ilsa, "world.round");
  await ana.click('dialog [data-action="close"]');
  expect([statuses(ilsa), gold(ilsa), ana.notices]).toEqual([
    ["poisoned"],
    0,
    [/from 0 to 20/, /does not apply/, /from 0 to 20/].map((text) => expect.stringMatching(text)),
  ]);
});

describe("who is near", () => {
  let pim, far, hidden;

  beforeEach(async () => {
    pim = await table.place(rogue(), { at: [1, 2] });
    far = await table.place(goblin(), { at: [4, 2] });
    hidden = await table.place(goblin({ name: "Lurker" }), { at: [2, 3], hidden: true });
    await toggle(await table.place(goblin(), { at: [2, 1] }), "dead");
  });

  test("counts neither the hidden nor the dead", async () => {
    await rule("press", {
      when: "before-attack",
      then: [{ do: "bonus", formula: "10 * @near.allies - @near.enemies" }],
    });
    await rule("wide", {
      when: "before-attack",
      near: { feet: 10 },
      if: [is("near.enemies", 2), is("near.enemiesInReach", 1)],
      then: [{ do: "bonus", formula: "100" }],
    });
    const roll = await attack(ana, ilsa, "Longsword", 10);
    expect([roll.total, ana.notes(roll.parent)[0]]).toEqual([17 + 9 + 100, expect.stringContaining("+9")]);
  });

  test("an effect goes to all of a side, by each one's own values, with one Undo", async () => {
    await rule("roar", {
      when: "sheet-button",
      near: { feet: "5 * @self.size" },
      then: [
        { do: "damage", formula: "@target.size + 1", who: "enemies" },
        { do: "exhaustion", who: "allies" },
      ],
    });
    await press(ana, ilsa, "world.roar");
    expect([[foe, far, hidden, pim].map(hp), attributes(pim).exhaustion]).toEqual([[5, 5, 7, 33], 1]);
    await undoApplied();
    expect([[foe, far].map(hp), attributes(pim).exhaustion]).toEqual([[7, 7], 0]);
  });

  test("all of a rule's effects at random go to the same creature", async () => {
    await rule("spill", {
      when: "sheet-button",
      then: [
        { do: "damage", formula: "1", who: "random-nearby" },
        { do: "status", status: "prone", who: "random-nearby" },
      ],
    });
    dice(2);
    await press(ana, ilsa, "world.spill");
    expect([hp(pim), statuses(pim), statuses(foe)]).toEqual([32, ["prone"], []]);
  });
});

describe("triggers", () => {
  test.for([
    [false, [1, 3, 1], 1],
    [true, [1, 3, 1], 0],
  ])("of a fight fire once each (together: %s)", async ([together, expected, forFoe]) => {
    const ids = ["fight-starts", "round-starts", "fight-ends"];
    for (const when of ids)
      await rule(when, {
        when,
        together,
        counters: [{ id: when, name: when }],
        then: [{ do: "counter", counter: when, formula: "1" }],
      });
    await gm.do((await table.fight([[ilsa, 20]], { start: false })).delete());
    const combat = await table.fight([
      [ilsa, 20],
      [foe, 10],
    ]);
    for (const step of ["nextTurn", "nextTurn", "previousTurn", "nextTurn", "nextRound"]) await gm.do(combat[step]());
    await gm.do(combat.delete());
    expect([ids.map((id) => counter(ilsa, id)), counter(foe, "fight-ends")]).toEqual([expected, forFoe]);
  });

  test("a trigger that another includes does not fire twice", async () => {
    await rule("twice", { when: ["before-d20", "before-attack"], then: [{ do: "bonus", formula: "2" }] });
    expect((await attack(ana, ilsa, "Longsword", 10)).total).toBe(19);
  });

  test("before a rest, a rule can refuse it or charge for it", async () => {
    await edit(ilsa, { "system.currency.gp": 1 });
    await hurt(ilsa, 5);
    await rule("inn", {
      when: "before-rest",
      if: [is("rested.type", "long"), is("self.exhaustion", 0)],
      then: [{ do: "coin", formula: "-1" }],
    });
    await rule("fever", { when: "before-rest", if: [has("self.statuses", "poisoned")], then: [{ do: "refuse" }] });
    await toggle(ilsa, "poisoned");
    await rest(ana, ilsa, "long");
    expect([hp(ilsa), gold(ilsa)]).toEqual([39, 1]);
    await toggle(ilsa, "poisoned", false);
    await rest(ana, ilsa, "long");
    expect([hp(ilsa), gold(ilsa)]).toEqual([44, 0]);
  });

  test("each level that is gained fires once", async () => {
    await rule("purse", { when: "gains-level", then: [COIN] });
    for (const levels of [7, 6, 7]) await ana.do(ana.item(ilsa, "Fighter").update({ "system.levels": levels }));
    expect(gold(ilsa)).toBe(2);
  });

  test("a rule can wait for some minutes since it last happened", async () => {
    await rule("pray", { when: "sheet-button", if: [atLeast("minutes.sinceHappened", 60)], then: [COIN] });
    for (const minutes of [59, 1, 0]) {
      await press(ana, ilsa, "world.pray");
      await passTime(minutes);
    }
    expect(gold(ilsa)).toBe(2);
  });
});

test("the facts about a creature read its sheet", async () => {
  await give(ilsa, shield(), item("Wood Elf", "race"));
  await edit(ilsa, { "system.attributes.senses.ranges.darkvision": 60 });
  await table.fight([[ilsa, 20]]);
  await ana.target(foe);
  const facts = [
    is("self.size", 2),
    is("target.size", 1),
    has("self.classes", "Fighter"),
    has("self.species", "elf"),
    is("self.str", 18),
    is("target.dex", 14),
  ];
  facts.push(
    is("target.armorClass", 15),
    is("self.maxHitPoints", 44),
    is("self.shield"),
    is("self.armor", "none"),
    has("self.senses", "darkvision"),
  );
  facts.push(
    is("self.light", "dark"),
    is("fight.round", 1),
    has("party.carries", "longsword"),
    { o: "NOT", v: has("item.properties", "fin") },
    atMost("target.size", "@self.size - 1"),
  );
  for (const [index, fact] of facts.entries())
    await rule(`f${index}`, { when: "before-attack", if: [fact], then: [{ do: "bonus", formula: "1" }] });
  const roll = await attack(ana, ilsa, "Longsword", 10);
  expect(ana.notes(roll.parent).map((note) => note.split(" ")[0])).toEqual(facts.map((_fact, index) => `f${index}`));
});

test("a formula with an unknown value stops its rule quietly, and one with a monster's AC keeps it secret", async () => {
  await rule("skill", { when: "after-check", then: [{ do: "coin", formula: "@roll.margin" }] });
  await check(ana, ilsa, { skill: "his" }, 15);
  await check(ana, ilsa, { skill: "his", target: 11 }, 15);
  await rule("probe", { when: "sheet-button", then: [{ do: "ask", roll: "skill:inv", dc: "@target.armorClass" }] });
  await ana.target(foe);
  await press(ana, ilsa, "world.probe");
  expect([gold(ilsa), ana.notices, appliedTexts(ana), requests(ana)]).toEqual([
    4,
    [],
    [],
    [expect.not.stringContaining("15")],
  ]);
  await editSaved("world.skill");
  expect(texts(".hr-history li").join()).toContain("@roll.margin is not known");
});

test("spell slots and hit dice are spent whole or not at all, and restored up to their maximum", async () => {
  const yara = await table.place(wizard(), { owner: ana });
  const state = () => [gm.actor(yara).system.spells.spell3.value, attributes(yara).hd.value];
  await rule("burn", {
    when: "sheet-button",
    then: [
      { do: "hit-dice", formula: "-2" },
      { do: "spell-slots", level: 3, formula: "-1" },
    ],
  });
  for (let count = 0; count < 3; count++) await press(ana, yara, "world.burn");
  expect([state(), ana.notices.length]).toEqual([[0, 1], 1]);
  await perform(yara, [
    { do: "hit-dice", formula: "9" },
    { do: "spell-slots", level: "@self.level - 2", formula: "9" },
  ]);
  expect(state()).toEqual([2, 5]);
  await undoApplied();
  expect(state()).toEqual([0, 1]);
});

test("an effect that lasts while a spell does ends with its concentration", async () => {
  const oren = await table.place(cleric({ items: [ward()] }), { owner: ana });
  await rule("glow", {
    when: "uses-item",
    then: [{ do: "stat", stat: "armor-class", formula: "1", until: "spell-ends", who: "target" }],
  });
  await ana.target(ilsa);
  await use(ana, oren, "Ward");
  expect(attributes(ilsa).ac.value).toBe(19);
  await ana.do(ana.actor(oren).endConcentration());
  expect(attributes(ilsa).ac.value).toBe(18);
});

test("a table's result applies the effect that it links to", async () => {
  const limp = await gm.do(
    gm.scope.Item.create({ ...item("Limp", "feat"), effects: [{ name: "Lame", statuses: ["prone"] }] }),
  );
  const wounds = await rollTable("Wounds", "A bad leg");
  await gm.do(wounds.results.contents[0].update({ description: `See @UUID[${limp.uuid}]{Limp}.` }));
  await rule("wound", { when: "sheet-button", then: [{ do: "table", table: "Wounds", who: "target", apply: true }] });
  await ana.target(foe);
  dice(1);
  await press(ana, ilsa, "world.wound");
  expect(statuses(foe)).toEqual(["prone"]);
  await undoApplied();
  expect(statuses(foe)).toEqual([]);
});

describe("a macro", () => {
  let macro;

  beforeEach(async () => {
    const command = "await actor.setFlag('world', 'ranAs', game.user.name);";
    macro = await gm.do(gm.scope.Macro.create({ name: "Bell", type: "script", command }));
    await openForm();
    await click("blank");
    await fill('[data-path="name"]', "bell");
    await fill('[data-hr-action="when"]', "sheet-button");
    await add("then", "macro");
    await fill('[data-path="then.0.macro"]', macro.uuid);
    await gm.click(`${FORM} [data-hr-action="save"]`);
  });

  test("that the GM has picked runs on the GM's client, and is marked as having no Undo", async () => {
    await press(ana, ilsa, "world.bell");
    expect([gm.actor(ilsa).flags.world.ranAs, appliedTexts(), appliedTexts(ana)]).toEqual([
      "Gamemaster",
      [expect.stringContaining("Undo does not reverse")],
      [],
    ]);
  });

  test.for([
    ["imported", () => gm.do(gm.api.importRules(gm.api.exportRules()))],
    ["saved by a script", () => save(ownRules()[0])],
    ["named by its UUID", () => save({ ...ownRules()[0], then: [{ do: "macro", macro: macro.uuid }] })],
    ["owned by a player", () => gm.do(macro.update({ ownership: { [ana.id]: 3 } }))],
  ])("does not run when it is %s", async ([, change]) => {
    await change();
    expect(stateOf("world.bell").on).toBe(false);
  });

  test("must be picked again in a pasted rule", async () => {
    const text = JSON.stringify({ ...ownRules()[0], id: "world.other", name: "Other" });
    await gm.click('[data-button="write"]');
    await fill(".hr-paste", text);
    await click("paste");
    expect([gm.get('[data-path="then.0.macro"]').value, texts(".hr-field-fault")]).toEqual(["", ["Fill this in."]]);
  });
});

test.for([
  [{ when: "before-attack", then: [{ do: "bonus", formula: "@damage.amount" }] }, "@damage.amount"],
  [{ when: "before-attack", then: [{ do: "bonus", formula: "@counter.nope" }] }, "@counter.nope"],
  [{ when: "before-attack", then: [{ do: "minimum", face: "1d6" }] }, "1d6"],
  [{ when: "before-attack", if: [atLeast("self.level", "1d6")] }, "1d6"],
  [{ when: "before-taking-damage", then: [{ do: "change-damage", formula: "1d6" }] }, "1d6"],
  [{ when: ["before-attack", "falls"], then: [{ do: "advantage" }] }, "advantage"],
  [{ when: ["always", "falls"] }, "always"],
  [{ when: [] }, "when"],
  [{ when: "falls", choice: { type: "number" } }, "choice"],
  [{ when: "sheet-button", choice: { type: "list", options: [] } }, "nothing to choose"],
  [{ when: "falls", together: true }, "together"],
  [{ when: "falls", optional: true, else: [COIN] }, "optional"],
  [{ when: "falls", near: { feet: 0 } }, "near.feet"],
  [{ when: "falls", then: [{ do: "counter", counter: "nope", formula: "1" }] }, "nope"],
  [{ when: "falls", then: [{ do: "status", status: "prone", until: "spell-ends" }] }, "spell-ends"],
  [{ counters: [{ id: "a.b", name: "A" }] }, "a.b"],
  [{ counters: [{ id: "a", name: "A", max: "@counter.a" }] }, "@counter.a"],
  [{ counters: [{ id: "a", name: "A", per: "party", max: "@prof" }] }, "@prof"],
  [{ statuses: [{ id: "prone", name: "Flat" }] }, "prone"],
  [{ statuses: [{ id: "odd", name: "Odd", icon: "javascript:alert(1)" }] }, "javascript"],
])("%j is refused by name", async ([more, word]) => {
  await expect(rule("bad", more)).rejects.toThrow(word);
  expect(stateOf("world.bad")).toBeUndefined();
});

test.runIf(REAL)("the system's own monsters have a size, senses and hit dice", async () => {
  const troll = await table.place(await table.compendium("dnd5e.actors24", "Troll"), { at: [6, 6] });
  const before = attributes(troll).hd.value;
  await rule("mend", {
    when: "sheet-button",
    if: [is("self.size", 3), is("self.vision", 60)],
    then: [{ do: "hit-dice", formula: "-2" }],
  });
  await press(gm, troll, "world.mend");
  expect(attributes(troll).hd.value).toBe(before - 2);
});
