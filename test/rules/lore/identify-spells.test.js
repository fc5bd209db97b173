import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { detectMagic, fireballWith, hexer, linkedScroll, scholar } from "../../fixtures/lore.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, cleo, dice, DND5E, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { clickAndRoll, screenOf } from "./support.js";

const GIVEAWAY = /fireball|explosion|evocation|[358](rd|th) level|level [35]|\dd6/i;

const seat = (owner, classes, more, at = [2, 0]) =>
  table.place(scholar(classes, { name: owner.name, ...more }), { owner, at });

async function cast(caster, name = "Fireball", usage = { spell: { slot: "spell5" } }) {
  const config = { create: false, subsequentActions: false, ...usage };
  return (await gm.do(gm.activity(caster, name).use(config, { ...NO_DIALOG }))).message;
}

async function rollDamage(caster, card) {
  dice(...Array(10).fill(3));
  const event = new gm.scope.MouseEvent("click");
  Object.defineProperty(event, "target", { value: gm.card(card) });
  await gm.do(gm.activity(caster, "Fireball").rollDamage({ event, scaling: 2 }, { ...NO_DIALOG }));
  table.dice.queue.length = 0;
  return gm.lastMessage;
}

const learnt = (card) => gm.all(".hr-witnesses .hr-tag", gm.card(card)).map((tag) => tag.textContent);
const wall = (data) => gm.do(gm.canvas.scene.createEmbeddedDocuments("Wall", [{ c: [150, -500, 150, 500], ...data }]));

/** With the summaries of dnd5e 6 off, a save has a card of its own. */
async function showSaveCards(...seats) {
  const setAll = (value) => seats.map((one) => one.game.settings.set("dnd5e", "chatCardSummary", value));
  if (DND5E < 6) return;
  await Promise.all(setAll(false));
  onTestFinished(() => Promise.all(setAll(true)));
}

/** A Fireball whose save has these fields too. */
function fireballSaving(fields) {
  const data = fireballWith("vocal");
  Object.assign(Object.values(data.system.activities)[0].save, fields);
  return data;
}

describe("identify-spells", () => {
  beforeEach(() => table.rules("identify-spells"));

  test("one Fireball from a 5th-level slot looks different to passives of 14, 15 and 18", async () => {
    await ben.join();
    await cleo.join();
    for (const [owner, int] of [
      [ana, 4],
      [ben, 5],
      [cleo, 8],
    ])
      await seat(owner, { Fighter: 5 }, { int });
    const caster = await table.place(hexer());
    const card = await cast(caster);
    const damage = await rollDamage(caster, card);
    expect(learnt(card)).toEqual(["Ana: a casting", "Ben: the name", "Cleo: name and slot"]);
    expect(ana.text(ana.card(card))).toContain("A spell");
    expect(ana.text(ana.card(damage))).toContain(`Fire ${damage.rolls[0].total}`);
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
    for (const message of [card, damage]) expect(ben.text(ben.card(message))).toContain("Fireball");
    expect(screenOf(ben)).not.toMatch(/5th level|level 5|\dd6/i);
    expect(cleo.notes(card)).toEqual(["Recognising spells Cast at level 5."]);

    await gm.fill('[data-hr-action="metamagic"]', "<b>Heightened</b>", gm.card(card));
    expect(cleo.notes(card).join()).toContain("Metamagic: <b>Heightened</b>.");
    expect(screenOf(ben)).not.toContain("Heightened");
    expect(ana.own(card).title ?? "").not.toMatch(GIVEAWAY);
  });

  test("a masked damage card still says what a save leaves", async () => {
    await seat(ana, { Fighter: 5 });
    const caster = await table.place(hexer());
    const damage = await rollDamage(caster, await cast(caster));
    expect(ana.text(ana.card(damage))).toMatch(/half on a (successful )?save/i);
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
  });

  test.each(["Hold Person", "Fireball"])("the masked card of %s does not speak of damage", async (name) => {
    await seat(ana, { Fighter: 5 });
    const card = await cast(await table.place(hexer()), name, {});
    expect(ana.text(ana.card(card))).toContain("A spell");
    expect(ana.text(ana.card(card))).not.toMatch(/half/i);
  });

  test("a save's own card names the spell only to those who made it out", async () => {
    await showSaveCards(ana);
    const hero = await seat(ana, { Fighter: 5 });
    const card = await cast(await table.place(hexer()));
    await gm.select(hero);
    await clickAndRoll(gm, '[data-action="rollSave"]', gm.card(card), 12);
    const [save] = card.getAssociatedRolls("save");
    expect(ana.text(ana.card(save))).toMatch(/Dexterity Saving Throw.*12/);
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
    await gm.fill('[data-hr-action="degree"]', "slot", gm.card(card));
    expect(ana.text(ana.card(save)).includes("Fireball")).toBe(DND5E === 6);
  });

  test("a player can save against a scroll that its casting used up", async () => {
    await showSaveCards(ana);
    await gm.target(await seat(ana, { Fighter: 5 }));
    const fireball = await gm.do(gm.scope.Item.create(fireballWith("vocal")));
    const caster = await table.place(hexer([linkedScroll(fireball)]));
    const card = await cast(caster, "Spell Scroll: Fireball", {});
    expect(caster.actor.items.size).toBe(0);
    await clickAndRoll(ana, '[data-hr-action="save"]', ana.card(card), 12);
    expect(ana.text(ana.card(card.getAssociatedRolls("save")[0]))).toMatch(/Dexterity Saving Throw.*12/);
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
  });

  test.runIf(DND5E === 6)("a save from a masked card has the bonus that the spell gives it", async () => {
    await seat(ana, { Fighter: 5 });
    const card = await cast(await table.place(hexer([fireballSaving({ bonus: "1 - @abilities.int.mod" })])));
    await clickAndRoll(ana, '[data-hr-action="save"]', ana.card(card), 12);
    // The caster's Intelligence is +3.
    expect(card.getAssociatedRolls("save")[0].rolls[0].total).toBe(10);
  });

  test.runIf(DND5E === 6)("a save that the spell keeps from players is not on its masked card", async () => {
    await seat(ana, { Fighter: 5 });
    const card = await cast(await table.place(hexer([fireballSaving({ visible: false })])));
    expect(ana.text(ana.card(card))).toContain("A spell");
    expect(ana.text(ana.card(card))).not.toContain("Dexterity");
  });

  test("Display in Chat shows the spell, as the GM chose to, and the rule says so", async () => {
    await seat(ana, { Fighter: 5 });
    await gm.do(gm.item(await table.place(hexer()), "Fireball").displayCard());
    expect(ana.text(ana.card())).toContain("Fireball");
    await gm.do(gm.api.openHandout());
    expect(gm.text('.hr-entry[data-rule="identify-spells"]')).toContain("Display in Chat");
  });

  test("a character in another shape is a witness, and keeps what she made out when she reverts", async () => {
    const sefa = await seat(ana, { Wizard: 5 });
    const shape = await transform(gm, sefa, goblin());
    const card = await cast(await table.place(hexer()));
    await revert(gm, shape);
    await gm.fill('[data-hr-action="metamagic"]', "Careful", gm.card(card));
    expect([learnt(card), ana.text(ana.card(card)).includes("Fireball")]).toEqual([["Ana: the name"], true]);
  });

  test.each([
    [{ Wizard: 5 }, {}, "the name"],
    [{ Wizard: 4 }, {}, "a casting"],
    [{ Cleric: 5 }, { int: 2, skills: ["rel"] }, "the name"],
  ])("%j with %j makes out %s", async (classes, more, degree) => {
    await seat(ana, classes, more);
    expect(learnt(await cast(await table.place(hexer())))).toEqual([`Ana: ${degree}`]);
  });

  test.each([
    [["vocal"], "deafened", "nothing"],
    [["vocal"], "blinded", "the name"],
    [["somatic"], "blinded", "nothing"],
    [["material"], "deafened", "the name"],
    [["vocal", "somatic"], "unconscious", "nothing"],
    [[], "prone", "nothing"],
  ])("components %j to a wizard who is %s: %s", async (components, status, degree) => {
    const hero = await seat(ana, { Wizard: 5 });
    await gm.do(hero.actor.toggleStatusEffect(status));
    expect(learnt(await cast(await table.place(hexer([fireballWith(...components)]))))).toEqual([`Ana: ${degree}`]);
  });

  test("behind a wall a player sees no card and no roll, until the GM says otherwise", async () => {
    await seat(ana, { Wizard: 5 });
    await wall();
    const caster = await table.place(hexer());
    const card = await cast(caster);
    const damage = await rollDamage(caster, card);
    expect([ana.card(card).hidden, ana.card(damage).hidden]).toEqual([true, true]);
    expect(screenOf(ana)).not.toMatch(/fireball|hexer|a spell/i);
    await gm.fill('[data-hr-action="degree"]', "name", gm.card(card));
    expect(ana.text(ana.card(damage))).toContain("Fireball");
  });

  test("words carry through a curtain, as far as earshot", async () => {
    await ben.join();
    await seat(ana, { Wizard: 5 }, {}, [12, 0]);
    await seat(ben, { Wizard: 5 }, {}, [13, 0]);
    await wall({ sound: 0 });
    expect(learnt(await cast(await table.place(hexer())))).toEqual(["Ana: the name", "Ben: nothing"]);
  });

  test("Detect Magic senses a spell with no components", async () => {
    const hero = await seat(ana, { Wizard: 5 }, { items: [detectMagic()] });
    await ana.do(ana.activity(hero, "Detect Magic").use({ consume: false }, { ...NO_DIALOG }));
    expect(ana.text(ana.card())).toContain("Detect Magic");
    expect(gm.find(".hr-witnesses")).toBeNull();
    expect(learnt(await cast(await table.place(hexer([fireballWith()]))))).toEqual(["Ana: the name"]);
  });

  test.each([
    ["noticed", ["vocal"]],
    ["only felt", []],
  ])("the save works on a card that is %s", async (_how, components) => {
    const hero = await seat(ana, { Fighter: 5 });
    const caster = await table.place(hexer([fireballWith(...components)]));
    await gm.target(hero);
    const card = await cast(caster);
    await clickAndRoll(ana, '[data-hr-action="save"]', ana.card(card), 20);
    const [save] = card.getAssociatedRolls("save");
    expect([save.rolls[0].options.target, save.getAssociatedActor().name]).toEqual([14, "Ana"]);
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
    expect(screenOf(ana).includes("Hexer")).toBe(components.length > 0);
  });

  test("a hidden caster is heard, and not named", async () => {
    await seat(ana, { Fighter: 5 }, { int: 8 });
    const card = await cast(await table.place(hexer(), { hidden: true }));
    expect(ana.text(ana.card(card))).toMatch(/Someone.*Fireball.*level 5/);
    expect(ana.card(card).outerHTML).not.toMatch(/Hexer|Token\./);
  });

  test("an attack rolled with no card is masked, and a roll stays so when its card is deleted", async () => {
    await seat(ana, { Fighter: 5 });
    const caster = await table.place(hexer());
    dice(11);
    const [{ total }] = await gm.do(gm.activity(caster, "Fire Bolt").rollAttack({}, { ...NO_DIALOG }));
    expect(ana.text(ana.card())).toContain(`Attack roll ${total}`);
    const card = await cast(caster);
    await rollDamage(caster, card);
    await gm.do(card.delete());
    await ana.reload();
    expect(screenOf(ana)).not.toMatch(/fire.?bolt|fireball/i);
  });

  test("neither the concentration nor the effect on its victim names the spell", async () => {
    await ben.join();
    const [hero] = [await seat(ana, { Fighter: 5 }), await seat(ben, { Wizard: 5 })];
    const caster = await table.place(hexer());
    await table.fight([
      [caster, 12],
      [hero, 8],
    ]);
    await cast(caster, "Hold Person", {});
    const [concentration] = caster.actor.concentration.effects;
    const data = { ...gm.item(caster, "Hold Person").effects.contents[0].toObject(), origin: concentration.uuid };
    const [held] = await gm.do(hero.actor.createEmbeddedDocuments("ActiveEffect", [data]));
    await ana.openSheet(hero);
    expect(screenOf(ana)).not.toMatch(/hold.?person|chains/i);
    expect([gm, ben, ana].map((one) => one.own(held).name)).toEqual(["Hold Person", "Hold Person", "Unknown magic"]);
    expect([ana.own(concentration).name, ana.own(concentration).description]).toEqual(["Concentrating", ""]);
    expect(concentration.name).toContain("Hold Person");

    await table.rules({ "identify-spells": false });
    expect([ana.own(held).name, screenOf(ana).includes("Hold Person")]).toEqual(["Hold Person", true]);
  });

  test("with no tokens everyone is taken to be there", async () => {
    await table.actor(scholar({ Fighter: 5 }), { owner: ana });
    expect(learnt(await cast(await table.actor(hexer())))).toEqual(["Sefa: a casting"]);
  });

  test.runIf(REAL).each(["dnd5e.monsters", "dnd5e.actors24"])("the Mage of %s casts unrecognised", async (pack) => {
    await seat(ana, { Fighter: 5 });
    const mage = await table.place(await table.compendium(pack, "Mage"));
    const activities = mage.actor.items.contents.flatMap((item) => item.system.activities?.contents ?? []);
    const fireball = activities.find(({ name, item }) => [name, item.name].includes("Fireball"));
    await gm.do(fireball.use({ create: false, subsequentActions: false }, { ...NO_DIALOG }));
    expect(ana.text(ana.card())).toContain("A spell");
    expect(screenOf(ana)).not.toMatch(GIVEAWAY);
  });
});
