import { describe, expect, test } from "vitest";
import { attackFromCard, damageFromCard } from "../support/rolls.js";
import { ana, ben, cleo, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { actorNamed, confirmRoll, named, openWorld, storedText, storedWorld, typeTotal } from "./worlds.js";

const ID = "house-rules-5e";
const action = (name) => `[data-hr-action="${name}"]`;
const UNDO = action("undo");

const attributes = (name) => actorNamed(name).system.attributes;
const hp = (name) => attributes(name).hp.value;
const ac = (name) => attributes(name).ac.value;
const exhaustion = (name) => attributes(name).exhaustion;
const gold = (name) => actorNamed(name).system.currency.gp;
const has = (name, status) => actorNamed(name).statuses.has(status);
const carried = (name, item, seat = gm) => actorNamed(name, seat).items.getName(item)?.system.quantity;
const hasEffect = (name, words) => actorNamed(name).effects.some((effect) => effect.name.includes(words));
const tally = (name) => Object.values(gm.api.deathSaveTally(actorNamed(name)));
const points = (seat) => gm.api.inspirationOf(gm.game.users.get(seat.id));
const marks = (name) => ["dead", "hrDeathsDoor", "prone", "stable", "unconscious"].filter((id) => has(name, id));
const body = (name) => [hp(name), ...marks(name)];

/** The GM is told at each start that this rule needs a module which is off. */
const noticesOf = (seat) => seat.notices.filter((notice) => !notice.includes("Leaky is not running"));

/** The messages of the open world as its file has them. They are only used to find a card, whatever it stores now. */
let storedMessages;

function idOf(words) {
  const hasWords = ({ content, flags: { [ID]: ours } }) =>
    JSON.stringify([content, ours?.notes, ours?.consequence?.rule]).includes(words);
  return storedMessages.findLast(hasWords)._id;
}

/** The newest old card that had these words in its line or notes, or as the id of its rule. */
const cardOf = (words, seat = gm) => seat.get(seat.card({ id: idOf(words) }));

/** Whether that card is still in the GM's chat, and has this button. */
const offers = (words, name) => !!gm.find(`.chat-log [data-message-id="${idOf(words)}"] ${action(name)}`);

/** Opens a world, which must warn nobody and draw every card. */
async function open(name, ...players) {
  storedMessages = storedWorld(`2/${name}`).documents.ChatMessage;
  await openWorld(storedWorld(`2/${name}`), ...players);
  expect([gm, ...players].flatMap(noticesOf)).toEqual([]);
  for (const { _id: id, flags } of storedMessages) {
    const { card, notes = [], consequence } = flags[ID] ?? {};
    if (consequence?.state === "pending") continue;
    const drawn = gm.get(gm.card({ id }));
    if (card) expect(gm.find(".hr-card", drawn), card.kind).not.toBeNull();
    for (const { text } of notes) expect(gm.text(drawn)).toContain(text);
  }
  for (const element of [gm, ...players].flatMap((seat) => seat.all(".chat-log .house-rules")))
    expect(element.textContent).not.toMatch(/undefined|NaN|\[object/);
}

/** Presses the button of an own rule on a creature's sheet. */
async function press(who, rule) {
  const entry = `[data-entry="${rule}"]`;
  await gm.click(`${entry}[data-hr-action], ${entry} ${action("run")}`, await gm.openSheet(named(who)));
  await actorNamed(who).sheet.close();
}

async function sheetText(seat, who, itemName) {
  const item = seat.item(named(who), itemName);
  const text = seat.text(await seat.openSheet(item));
  await item.sheet.close();
  return text;
}

/**
 * Undoes the old cards, the newest first. A step is `[words on the card, look, before, after]`. The steps must name every
 * card that the release left with an Undo, but for those in `kept`.
 */
async function undoAll(steps, kept = []) {
  const left = storedMessages.filter(({ flags }) => flags[ID]?.consequence?.state === "done").map(({ _id }) => _id);
  for (const [words, look, before, after] of steps) {
    const id = idOf(words);
    expect(await look(), `before Undo of "${words}"`).toEqual(before);
    await gm.click(UNDO, cardOf(words));
    expect([await look(), noticesOf(gm), offers(words, "undo")], `after Undo of "${words}"`).toEqual([
      after,
      [],
      false,
    ]);
    left.splice(left.indexOf(id), 1);
    // Of two cards with the same words, the next step is to find the older.
    storedMessages = storedMessages.filter(({ _id }) => _id !== id);
  }
  expect(left).toEqual(kept.map(idOf));
}

/** The rules that the fight was played by, each with its variant and all its options, as that release worked them out. */
const PLAYED = JSON.parse(storedWorld("2/fight").settings[`${ID}.rulesTold`]).rules;

function expectTheFightsRules() {
  const inPlay = gm.api.rules().filter(({ on }) => on);
  const variants = (rules) => Object.fromEntries(rules.map(({ id, variant }) => [id, variant]));
  expect(variants(inPlay)).toEqual(variants(PLAYED));

  // The number of the format may rise.
  expect(JSON.parse(gm.api.exportRules())).toEqual({
    ...JSON.parse(storedText("2/rules.json")),
    version: expect.any(Number),
  });
}

async function expectTheFightsOptions() {
  await gm.do(gm.api.openPicker());
  await gm.click('[data-turn-to="on"]');
  const [shown, expected] = [{}, {}];
  for (const { id, options } of PLAYED) {
    const entry = gm.get(`#house-rules-picker .hr-rule[data-rule="${id}"]`);
    for (const [key, value] of Object.entries(options)) {
      // The picker leaves out an option that does not matter to the variant.
      const field = gm.find(`[data-option="${key}"] :is(input, select)`, entry);
      if (!field) continue;
      shown[`${id}.${key}`] = String(field.type === "checkbox" ? field.checked : field.value);
      expected[`${id}.${key}`] = String(value);
    }
  }
  expect(shown).toEqual(expected);
  expect(shown).toMatchObject({
    "breather.minutes": "15",
    "burst-of-speed.bonus": "3 + @prof",
    "full-rest.benefits": "A hot bath",
    "secret-death-saves.dc": "11",
  });

  const isUnsettled = (id) =>
    gm.text(`.hr-clash[data-rule="${id}"]:not([data-clash-option])`).includes("Until you choose");
  expect([isUnsettled("critical-hits"), isUnsettled("inspiration")]).toEqual([false, true]);
  await gm.click('[data-turn-to="dormant"]');
  expect(gm.all("[data-dormant]").map((row) => gm.text(row))).toEqual([
    expect.stringContaining("lanterns.dark-places"),
    expect.stringContaining("lanterns.fuel"),
  ]);
  await gm.click('#house-rules-picker [data-action="close"]');
}

test("an exported file of format 2 is imported whole, and exported again with the same content", async () => {
  await gm.do(gm.api.importRules(storedText("2/rules.json")));
  expectTheFightsRules();
});

describe("the fight of format 2", () => {
  test("has the same rules, reads back as it was left, and its cards can be undone", async () => {
    await open("fight", ana);
    expectTheFightsRules();
    await expectTheFightsOptions();
    expect([gm.game.combat.round, gm.game.combat.combatant.name]).toEqual([1, "Pim"]);
    expect([gm.api.turnRecord(named("Pim")).attacks, gm.api.turnRecord(named("Ilsa")).reaction]).toEqual([1, false]);
    expect(gm.api.isPressured(named("Mog"))).toBe(true);
    expect(gm.text(".chat-log")).toContain("Hold Person");
    expect(ana.text(".chat-log")).not.toMatch(/Hold Person|Fire Bolt|Yara: Success/);
    expect(await sheetText(ana, "Ilsa", "Longsword")).toMatch(/never breaks.*never for sale <at any price>/);
    await ana.leave();

    const down = [0, "prone", "unconscious"];
    const purse = () => [exhaustion("Pim"), attributes("Pim").hp.temp || 0, gold("Pim")];
    const torch = async () => {
      await press("Pim", "world.torch");
      const text = gm.text(gm.card());
      await gm.click(UNDO, gm.card());
      return text.match(/\d left/)[0];
    };
    await undoAll([
      ["Pim: advantage on attacks", () => hasEffect("Pim", "Steady aim"), true, false],
      ["exhausting-critical", () => exhaustion("Ilsa"), 1, 0],
      ["Runt dies", () => body("Runt"), [0, "dead"], [1]],
      ["Mog dies", () => body("Mog"), [0, "dead"], [7]],
      // One card was the weapon's damage, and the other its Sneak Attack.
      ["Tam takes damage", () => tally("Tam"), [0, 1], [0, 0]],
      ["Tam falls", () => body("Tam"), down, [5]],
      ["next death save passes", () => points(ana), 0, 1],
      ["Yara: Success", () => tally("Yara"), [1, 0], [0, 0]],
      ["Nia falls", () => body("Nia"), down, [5]],
      ["Oren takes a closer look", () => offers("Oren takes a closer look", "roll"), false, true],
      ["Hale takes the blow", () => body("Hale"), [0, "hrDeathsDoor"], down],
      ["Hale falls", () => body("Hale"), down, [5]],
      ["Brann takes damage", () => tally("Brann"), [0, 2], [0, 1]],
      ["Brann takes damage", () => tally("Brann"), [0, 1], [0, 0]],
      ["Brann falls", () => body("Brann"), down, [5]],
      ["Yara falls", () => body("Yara"), down, [5]],
      ["Ilsa readies", () => offers("Ilsa readies", "attack"), true, false],
      ["Ilsa: AC plus 2", () => ac("Ilsa"), 20, 18],
      ["Pim: +1 exhaustion", purse, [1, 5, 18], [0, 0, 20]],
      ["Ilsa regains 5", () => hp("Ilsa"), 35, 30],
      ["Pim: 2 left", torch, "1 left", "2 left"],
    ]);
  });

  test("goes on: its prompts, own rules, counts and timed effects", async () => {
    await open("fight", cleo);

    await cleo.click(action("roll"), cardOf("Foul air calls", cleo));
    await confirmRoll(cleo, 9);
    expect(has("Oren", "poisoned")).toBe(true);

    // One Counterspell was allowed and cast, and a second waits for the GM.
    const slots = () => actorNamed("Oren").system.spells.spell3.value;
    const castCounterspell = () => cleo.do(cleo.activity(named("Oren"), "Counterspell").use({}, { ...NO_DIALOG }));
    expect([slots(), gm.all(`.chat-log [data-card="refusal"] ${action("allow")}`).length]).toEqual([1, 1]);
    await gm.click(action("allow"), cardOf("Oren was stopped"));
    await castCounterspell();
    expect([slots(), await castCounterspell()]).toEqual([0, undefined]);
    await cleo.leave();

    // Nia took 17 damage, and the GM has set the DC of a death save to 11.
    await typeTotal(cardOf("Nia falls"), 17);
    expect(body("Nia")).toEqual([0, "hrDeathsDoor"]);
    await typeTotal(cardOf("Brann has failed two death saves"), 3);
    expect(gm.text(gm.card())).toMatch(/Brann suffers/);
    await typeTotal(cardOf("Brann is dying. No player"), 10);
    expect(has("Brann", "dead")).toBe(true);
    await typeTotal(cardOf("Oren sees that Hale is dying"), 10);
    expect(has("Hale", "stable")).toBe(true);

    await gm.target(named("Ogre"));
    await gm.click(action("attack"), cardOf("Ilsa readies"));
    await confirmRoll(gm, 10);
    expect(gm.text(cardOf("Ilsa readies"))).toContain("2 of 2");
    expect(offers("Ilsa readies", "attack")).toBe(false);

    // Grit heals 1d4 + 3 twice between long rests, and Ilsa has used it once.
    dice(1);
    await press("Ilsa", "world.grit");
    expect(hp("Ilsa")).toBe(39);
    await press("Ilsa", "world.grit");
    expect(hp("Ilsa")).toBe(39);

    // Thick hides gives a giant 1 more AC. Pim has +6 to hit, +2 for high ground and -2 for exhaustion.
    expect([ac("Ogre"), ac("Snag")]).toEqual([12, 15]);
    await gm.target(named("Snag"));
    const { attack } = await attackFromCard(gm, named("Pim"), "Shortbow", [4, 12]);
    expect([attack.rolls[0].total, gm.api.turnRecord(named("Pim")).attacks]).toEqual([18, 2]);
    expect(gm.notes(attack).join()).toMatch(/Steady aim/);

    dice(2);
    const [unlucky] = await gm.do(actorNamed("Pim").rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    dice(15);
    await gm.click(action("world.lucky"), gm.card(unlucky.parent));
    expect(gm.lastMessage.rolls[0].total).toBe(unlucky.total + 13);

    for (const isDark of [false, true]) {
      await press("Pim", "world.torch");
      expect(has("Pim", "blinded")).toBe(isDark);
    }

    await gm.do(gm.game.combat.nextTurn());
    expect([hasEffect("Pim", "Steady aim"), ac("Ilsa")]).toEqual([false, 20]);
    await gm.do(gm.game.combat.nextRound());
    await gm.do(gm.api.fillSlot(named("Ilsa").combatant));
    expect(ac("Ilsa")).toBe(18);

    // Last gasp adds a level to the one that Ilsa paid for her critical hit.
    await gm.do(actorNamed("Ilsa").applyDamage([{ value: 40, type: "fire" }]));
    expect(exhaustion("Ilsa")).toBe(2);

    await gm.do(gm.game.combat.delete());
    expect([exhaustion("Hale"), exhaustion("Pim"), has("Pim", "blinded")]).toEqual([2, 1, false]);
    await gm.do(actorNamed("Pim").initiateRest({ type: "short", dialog: false }));
    expect([exhaustion("Pim"), hasEffect("Pim", "Push on")]).toEqual([0, false]);
  });
});

describe("the camp of format 2", () => {
  test("reads back as it was left, and its cards can be undone", async () => {
    await open("camp", ana);
    expect(gm.api.moonTonight()).toMatchObject({ day: 4, overcast: true, night: true });
    expect(gm.item(named("Ilsa"), "Breastplate").system.weight.value).toBe(5);
    expect(await sheetText(ana, "Ilsa", "Spell Scroll, 3rd Level")).toContain("Haste");

    const says = (item, words) => async () => words.test(await sheetText(ana, "Ilsa", item));
    const potions = () => [gold("Ilsa"), carried("Ilsa", "Potion of Healing")];
    const purchase = () => [gold("Ilsa"), carried("Ilsa", "Crowbar"), points(ana)];
    const pintsDrunk = () => ["Ilsa", "Yara"].map((name) => gm.item(named(name), "Waterskin").system.uses.spent);
    const isInBestiary = async () => {
      await ana.do(ana.api.openBestiary());
      const text = ana.text("#house-rules-bestiary");
      await ana.click('#house-rules-bestiary [data-action="close"]');
      return text.includes("Goblin");
    };
    const isHelped = async () => {
      void actorNamed("Yara").rollSkill({ skill: "ath" });
      await table.settle();
      const suggested = gm.get(".roll-configuration button[autofocus]").dataset.action;
      await gm.click('.roll-configuration [data-action="close"]');
      return suggested === "advantage";
    };
    await undoAll(
      [
        ["Rolf falls", () => body("Rolf"), [0, "prone", "unconscious"], [5]],
        ["Wren is killed", () => body("Wren"), [0, "dead"], [5]],
        ["Edda draws breath", () => body("Edda"), [1], [0, "dead"]],
        ["begins Revivify", () => offers("reaches for the soul of Edda", "type"), true, false],
        ["Edda is killed", () => body("Edda"), [0, "dead"], [5]],
        ["Yara: Limp", () => hasEffect("Yara", "Limp"), true, false],
        ["makes out Goblin", isInBestiary, true, false],
        ["masters Spell Scroll: Fly", says("Spell Scroll: Fly", /passed/i), true, false],
        ["asks to be taught", says("Spell Scroll: Fireball", /been taught/i), true, false],
        ["Ilsa tastes", () => carried("Ilsa", "Red vial", ana), undefined, 1],
        ["Ilsa studies", says("Frosted sword", /\+1 to attack/), true, false],
        ["Ilsa helps Yara", isHelped, true, false],
        ["Ilsa buys a Potion", potions, [48, 2], [98, 1]],
        ["Ilsa buys a Potion", potions, [98, 1], [148, undefined]],
        ["bought this earlier", purchase, [148, 1, 1], [150, undefined, 2]],
        ["Ana rerolled a 9", () => points(ana), 2, 3],
        ["Ben gives Ana", () => [ana, ben].map(points), [3, 0], [2, 1]],
        ["Ana gains inspiration", () => points(ana), 2, 1],
        ["Days of dry going", pintsDrunk, [8, 8], [0, 0]],
      ],
      // This rite is called off when Wren's death is undone.
      ["begins Raise Dead"],
    );
  });

  test("goes on: its prompts, verdicts, rite and market", async () => {
    await open("camp", ben);
    await ben.click(action("endure"), cardOf("Rolf may drop to 1", ben));
    expect(body("Rolf")).toEqual([1]);
    await ben.fill('[data-lore="identify"] select', gm.item(named("Ilsa"), "Frosted sword").uuid);
    await ben.click(`[data-lore="identify"] ${action("identify")}`);
    expect(carried("Ilsa", "Gravebite Blade")).toBe(1);
    await ben.leave();

    await gm.click(action("goes"), cardOf("Does this injury go"));
    expect(hasEffect("Yara", "Limp")).toBe(false);
    await gm.click(action("grant"), cardOf("Ana offers a point"));
    expect(points(ana)).toBe(0);

    // A night in camp restores her level, 5, and her Constitution modifier, 2.
    await typeTotal(cardOf("A night in camp"), 10);
    expect(hp("Ilsa")).toBe(37);
    await typeTotal(cardOf("Casting from Spell Scroll, 3rd Level"), 2);
    expect(carried("Ilsa", "Spell Scroll, 3rd Level")).toBeUndefined();

    // One contribution that passes takes the DC from 10 to 7.
    await typeTotal(cardOf("Your part in the rite for Wren"), 30);
    await gm.click(action("show"), cardOf("Yara begins Raise Dead"));
    expect(gm.text(".hr-rite-window")).toMatch(/A prayer.*DC 7/);
    await gm.fill('.hr-rite-window [data-field="face"]', "7");
    await gm.click(action("typeFate"));
    expect(body("Wren")).toEqual([1]);
    await ana.join();
    await gm.click(action("allow"), cardOf("Wren cannot take this rest"));
    expect(hp("Wren")).toBe(44);

    await gm.do(actorNamed("Ilsa").update({ "system.currency.gp": 100 }));
    await ana.do(ana.api.buyPotion(actorNamed("Ilsa", ana)));
    expect([gold("Ilsa"), carried("Ilsa", "Potion of Healing")]).toEqual([50, 3]);
    await expect(ana.api.buyPotion(actorNamed("Ilsa", ana))).rejects.toThrow(/sold out/i);
  });
});

test("in a world of format 2 whose GM dropped out, what was half done is settled, and its cards can be undone", async () => {
  await open("dropout", ana);
  expect([gold("Ilsa"), carried("Ilsa", "Potion of Healing")]).toEqual([120, undefined]);
  expect(body("Pim")).toEqual([0, "prone", "unconscious"]);
  await gm.click(UNDO, gm.card());
  expect(body("Pim")).toEqual([5]);
  expect(gm.text('[data-card="overlaps"]')).toContain("Rest Recovery");

  await gm.click(action("damage"), cardOf("Ilsa fumbles"));
  await confirmRoll(gm, 3);
  expect(gm.text(cardOf("Ilsa fumbles"))).toContain("5 damage");

  const grub = () => [named("Grub").combatant.isDefeated, ...body("Grub")];
  await undoAll([
    ["Pim rushes", () => gm.game.combat.combatant.name, "Grub", "Pim"],
    ["Ana inspires Ilsa", () => points(ana), 0, 1],
    ["Ana gains inspiration", () => points(ana), 1, 0],
    ["Grub is knocked out", grub, [true, 0, "prone", "stable", "unconscious"], [false, 7]],
    ["The shove works", () => has("Snag", "prone"), true, false],
    ["Resist the shield shove", () => offers("Resist the shield shove", "type"), false, true],
    ["Pim lets Ilsa go first", () => named("Pim").combatant.initiative, 13, 20],
  ]);

  // The market has both of its potions again, and Ilsa still spares Grub.
  for (let bought = 0; bought < 2; bought++) await ana.do(ana.api.buyPotion(actorNamed("Ilsa", ana)));
  expect([gold("Ilsa"), carried("Ilsa", "Potion of Healing")]).toEqual([20, 2]);
  await ana.target(named("Grub"));
  const { usage } = await attackFromCard(ana, named("Ilsa"), "Longsword", [15]);
  expect(ana.notes(await damageFromCard(ana, usage, [3])).join()).toContain("Non-lethal");
});

test("in a world of format 2 a first slot is still open, a minion is dead, and failed rites can be undone", async () => {
  await open("ambush", ana);
  expect(body("Runt")).toEqual([0, "dead"]);
  await gm.do(gm.api.openDesk());
  expect(gm.text("#house-rules-desk")).toContain("Quill");

  await ana.click(`${action("claim")}:enabled`, cardOf("initiative slot is open", ana));
  expect([gm.game.combat.round, gm.game.combat.combatant.name]).toEqual([1, "Ilsa"]);

  await expect(gm.api.openRite(actorNamed("Tam"))).rejects.toThrow(/lost/);
  const isUnderWay = () => gm.text("#house-rules-desk").includes("Tam: Raise Dead");
  await undoAll([
    ["The soul of Tam is lost", isUnderWay, false, true],
    ["A bishop begins", isUnderWay, true, false],
    ["slips out of reach", () => offers("reaches for the soul of Tam", "type"), false, true],
    ["A hermit begins", () => has("Tam", "dead"), true, false],
  ]);

  await gm.do(gm.api.saveHandout());
  expect(gm.game.journal.size).toBe(1);
});
