import { beforeEach, expect, test } from "vitest";
import { cleric, fighter, goblin, rogue } from "../fixtures/creatures.js";
import { item, spell } from "../fixtures/items.js";
import { redVial } from "../fixtures/lore.js";
import { rollDamage } from "../support/rolls.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";
import {
  APPLIED,
  appliedCard,
  attack,
  attributes,
  check,
  HIGH_GROUND,
  hurt,
  rollTable,
  rule,
  save,
  stateOf,
  use,
} from "../data-rules/support.js";

let ilsa, foe;

const report = (data) =>
  ana.do(ana.game.user.setFlag("house-rules-5e", "request", JSON.stringify({ id: "r", name: "applyRule", data })));

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

test("dice added to damage are part of the critical, and healing is changed apart from damage", async () => {
  await table.rules({ "critical-hits": "roll-plus-max" });
  await rule("keen", {
    when: "before-damage",
    if: [{ k: "attack.melee", v: true }],
    then: [{ do: "bonus", formula: "1d4" }],
  });
  await rule("kind", { when: "before-healing", then: [{ do: "maximise" }] });
  await rule("sure", { when: "before-damage", then: [{ do: "reroll-dice" }] });
  expect(await rollDamage(ana, ilsa, "Longsword", [1, 6, 2], { isCritical: true })).toEqual({
    slashing: 6 + 4 + 2 + 12,
  });
  expect(await rollDamage(gm, await table.actor(cleric()), "Cure Wounds", [])).toEqual({ healing: 11 });
});

test("a hit die and initiative can be changed, and say so", async () => {
  await rule("hale", { when: "before-hit-die", then: [{ do: "maximise" }] });
  await rule("alert", { when: "before-initiative", for: "players", then: [{ do: "bonus", formula: "@prof" }] });
  await hurt(ilsa, 20);
  await ana.do(ana.actor(ilsa).rollHitDie());
  expect([attributes(ilsa).hp.value, ana.notes()]).toEqual([36, [expect.stringContaining("hale 1d10 counts as 10.")]]);
  const fight = await table.fight([[ilsa, null]], { start: false });
  dice(10);
  await gm.do(fight.rollAll());
  expect([ilsa.combatant.initiative, ana.notes()]).toEqual([14, ["alert +3: alert"]]);
});

test("a bonus is in the roll's dialog once, however often that is rebuilt, and nothing follows if it is closed", async () => {
  await rule("costly", {
    when: "before-attack",
    then: [
      { do: "bonus", formula: "2" },
      { do: "damage", formula: "3" },
    ],
  });
  void ana.activity(ilsa, "Longsword").rollAttack();
  await table.settle();
  await ana.click('.roll-configuration [data-action="close"]');
  expect(attributes(ilsa).hp.value).toBe(44);
  void ana.activity(ilsa, "Longsword").rollAttack();
  await table.settle();
  await ana.fill('.roll-configuration [name="roll.0.situational"]', "1");
  dice(10);
  await ana.click('.roll-configuration [data-action="normal"]');
  const { rolls } = ana.game.messages.contents.findLast((message) => message.rolls.length);
  expect([rolls[0].total, attributes(ilsa).hp.value]).toEqual([20, 41]);
});

test("a hit can hurt its target, through resistance and temporary hit points, and Undo keeps later damage", async () => {
  await rule("thorns", {
    when: "after-attack",
    if: [{ k: "roll.passed", v: true }],
    then: [{ do: "damage", formula: "8", type: "fire", who: "target" }],
  });
  await gm.do(foe.actor.update({ "system.traits.dr.value": ["fire"], "system.attributes.hp.temp": 1 }));
  await ana.target(foe);
  await attack(ana, ilsa, "Longsword", 7);
  expect(attributes(foe).hp.value).toBe(7);
  await attack(ana, ilsa, "Longsword", 8);
  expect(attributes(foe).hp.value).toBe(4);
  await hurt(foe, 2);
  await gm.do(gm.api.undo(appliedCard()));
  expect([attributes(foe).hp.value, attributes(foe).hp.temp]).toEqual([5, 1]);
});

test("a player's word gets them no more than the stored rule gives their own creature", async () => {
  await rule("smite", { when: "after-attack", then: [{ do: "damage", formula: "5", who: "target" }] });
  await rule("wages", { when: "turn-starts", then: [{ do: "coin", formula: "5" }] });
  await rule("trade", {
    when: "sheet-button",
    if: [{ k: "self.inspiration", o: "gte", v: 1 }],
    then: [{ do: "coin", formula: "5" }],
  });
  const claim = {
    clause: 0,
    branch: "then",
    actor: ilsa.actor.uuid,
    targets: [foe.uuid],
    then: [{ do: "coin", formula: "999" }],
  };
  for (const id of ["smite", "wages", "trade"]) await report({ ...claim, rule: `world.${id}` });
  await report({ ...claim, rule: "world.smite", actor: foe.actor.uuid });
  expect([attributes(foe).hp.value, ilsa.actor.system.currency.gp]).toEqual([7, 0]);
});

test("rules that set each other off stop, and the GM is told which", async () => {
  await rule("up", { when: "falls", then: [{ do: "heal", formula: "1" }] });
  await rule("down", { when: "rises", then: [{ do: "damage", formula: "1" }] });
  await hurt(ilsa, 44);
  const warnings = (seat) => seat.all('.chat-log [data-card="announcement"]').map((card) => seat.text(card));
  expect(warnings(gm)).toEqual(["up These rules set each other off, so they were stopped: up → down → up."]);
  expect([warnings(ana), attributes(ilsa).hp.value]).toEqual([[], 0]);
  await table.rules({ "world.down": false });
  await hurt(ilsa, -5);
  await hurt(ilsa, 5);
  expect(attributes(ilsa).hp.value).toBe(1);
});

test("a rule whose table or effect is missing stands down and says so, until it is there", async () => {
  await rule("luck", { when: "after-check", then: [{ do: "table", table: "Luck" }] });
  await rule("glow", { when: "after-check", then: [{ do: "effect", effect: "Glowing", until: "removed" }] });
  expect([stateOf("world.luck", ana).on, stateOf("world.glow", ana).on]).toEqual([false, false]);
  expect(gm.notices).toEqual([
    expect.stringContaining("no roll table “Luck”"),
    expect.stringContaining("an effect “Glowing”"),
  ]);
  const luck = await rollTable("Luck", "One", "Two");
  await gm.do(gm.scope.Item.create({ ...item("Lamp", "loot"), effects: [{ name: "Glowing" }] }));
  await check(ana, ilsa, { skill: "ath" }, 10, 1);
  expect([ilsa.actor.effects.map(({ name }) => name), ana.all(APPLIED).length]).toEqual([["Glowing"], 2]);
  await gm.do(luck.delete());
  await gm.do(gm.api.deleteRule("world.glow"));
  expect([stateOf("world.luck", ana).on, ilsa.actor.effects.size]).toEqual([false, 0]);
});

test("one roll at several targets is changed only if the conditions hold against each", async () => {
  await save(HIGH_GROUND);
  const pim = await table.place(rogue(), { owner: ana, at: [3, 0], elevation: 10 });
  await ana.target(foe, await table.place(goblin(), { at: [5, 0], elevation: 10 }));
  expect((await attack(ana, pim, "Shortbow", 10)).total).toBe(16);
});

test("a rule about positions is skipped with no target, even if it is negated", async () => {
  await rule("far", {
    when: "before-attack",
    if: [{ o: "NOT", v: { k: "target.distance", o: "lte", v: 30 } }],
    then: [{ do: "disadvantage" }],
  });
  expect((await attack(ana, ilsa, "Longsword", 10)).total).toBe(17);
});

test("a text rule is in the handout, and on the sheet and card of an item that it names, as text", async () => {
  const text = "<img src=x> Goodberry is no meal.";
  await rule("berries", { name: "<b>Berries</b>", text });
  await rule("vials", { text: "Bitter.", items: ["Potion of Healing"] });
  const oren = await table.actor(
    cleric({ items: [...cleric().items, spell("Goodberry", 1, { type: "utility" }), redVial()] }),
    { owner: ana },
  );
  const notesOn = async (sheetOf) => ana.all(".hr-note", await ana.openSheet(sheetOf)).map((note) => ana.text(note));
  expect(await notesOn(ana.item(oren, "Goodberry"))).toEqual([`<b>Berries</b> ${text}`]);
  expect(await notesOn(ana.item(oren, "Cure Wounds"))).toEqual([]);
  expect(await notesOn(ana.actor(oren).items.find(({ type }) => type === "consumable"))).toEqual([]);
  expect(ana.notes((await use(ana, oren, "Goodberry")).message)).toEqual([`<b>Berries</b> ${text}`]);
  await ana.do(ana.api.openHandout());
  expect([ana.text('#house-rules-handout [data-rule="world.berries"]'), ana.find('img[src="x"]')]).toEqual([
    expect.stringContaining(text),
    null,
  ]);
});

test("macros on any client hear what a rule did, and that it was undone", async () => {
  await rule("tiring", { when: "before-save", then: [{ do: "advantage" }, { do: "exhaustion" }] });
  const heard = [];
  const hooks = ["applied", "undone"].map((name) => [
    `house-rules-5e.${name}`,
    ({ rule, text }) => heard.push([name, rule, text]),
  ]);
  for (const hook of hooks) ana.Hooks.on(...hook);
  dice(3, 4);
  await gm.do(ilsa.actor.rollSavingThrow({ ability: "con" }, { ...NO_DIALOG }));
  await gm.do(gm.api.undo(appliedCard()));
  for (const hook of hooks) ana.Hooks.off(...hook);
  expect(heard).toEqual([
    ["applied", "world.tiring", "Advantage: tiring"],
    ["applied", "world.tiring", "Ilsa: +1 exhaustion."],
    ["undone", "world.tiring", "Ilsa: +1 exhaustion."],
  ]);
});

test("a macro hears of a card's note once, also if the card gets another after a reload", async () => {
  await rule("steady", { when: "before-save", then: [{ do: "advantage" }] });
  dice(3, 4);
  await gm.do(ilsa.actor.rollSavingThrow({ ability: "con" }, { ...NO_DIALOG }));
  await ana.reload();
  const heard = [];
  ana.Hooks.on("house-rules-5e.applied", ({ text }) => heard.push(text));
  const notes = [...gm.lastMessage.getFlag("house-rules-5e", "notes"), { rule: "world.steady", text: "Later" }];
  await gm.do(gm.lastMessage.setFlag("house-rules-5e", "notes", notes));
  expect(heard).toEqual(["Later"]);
});
