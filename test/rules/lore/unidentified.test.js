// What a player can do with an unidentified item on the real system's sheets and dialogs, and what they are shown.
import { beforeEach, describe, expect, test } from "vitest";
import { item, shortbow } from "../../fixtures/items.js";
import { gravebite, hidden, redVial, scholar } from "../../fixtures/lore.js";
import { ana, dice, gm, REAL, table } from "../../support/table.js";
import { macroOf } from "./leaks.js";
import { findings, rolling, screenOf } from "./support.js";

const ROLL_DIALOG = ".roll-configuration";
const ATTUNE = '[data-action="attune"]';

/** Gives Ana's character the items, and returns the GM's copies of the character and of them. */
async function holding(...items) {
  const hero = await table.actor(scholar({ Wizard: 5 }), { owner: ana });
  return [hero, ...(await gm.do(hero.createEmbeddedDocuments("Item", items)))];
}

async function unidentified(pack, name, changes) {
  const data = await table.compendium(pack, name);
  Object.assign(data.system, hidden("Curio"), changes);
  for (const { visibility } of Object.values(data.system.activities ?? {})) visibility.requireIdentification = false;
  return { ...data, img: "icons/curio.webp" };
}

const rowOf = async (seat, carried) =>
  seat.get(`.item-list > [data-item-id="${carried.id}"]`, await seat.openSheet(carried.actor));

/** Starts something that opens a dialog, and returns that dialog. */
async function open(seat, selector, start) {
  void start();
  await table.settle();
  return seat.get(selector);
}

const firstActivity = (seat, carried) => seat.own(carried).system.activities.contents[0];
const formulas = (seat) => seat.all(`${ROLL_DIALOG} .formula`).map((formula) => seat.text(formula));

async function confirm(seat, ...faces) {
  dice(...faces);
  await seat.click(`${ROLL_DIALOG} [data-action="normal"]`);
  return seat.lastMessage.rolls.map(({ total }) => total);
}

beforeEach(() => table.rules("identify-items"));

test("an unidentified item with no other name goes by none, on its sheet and on cards", async () => {
  const [, sword] = await holding(gravebite({ unidentified: { name: "" } }));
  await ana.openSheet(sword);
  await rolling(ana, () => ana.api.studyItem(ana.own(sword)), 3);
  expect(findings(ana)).toContain("studies Unidentified item");
  expect(screenOf(ana)).not.toMatch(/Gravebite/);
});

describe.runIf(REAL)("attunement", () => {
  test("a cloak's need for it shows once it is found, and can be tried before", async () => {
    const [hero, cloak] = await holding(await unidentified("dnd5e.items", "Cloak of Protection", { equipped: true }));
    const label = async (seat) => seat.get(ATTUNE, await rowOf(seat, cloak)).getAttribute("aria-label");
    expect([await label(ana), await label(gm)]).toEqual(["Try to attune", "Attunement Required"]);
    await ana.click(ATTUNE, await rowOf(ana, cloak));
    expect([await label(ana), hero.system.abilities.str.save.value]).toEqual(["Attuned", 1]);
    await ana.click(ATTUNE, await rowOf(ana, cloak));
    const properties = await gm.api.draftProperties(cloak);
    const found = properties.map((property) => ({ ...property, known: property.text === "It needs attunement." }));
    await gm.do(cloak.setFlag("house-rules-5e", "lore", { key: "cloak", properties: found }));
    expect(await label(ana)).toBe("Attunement Required");
  });

  test("trying an item that needs none says so, and stores nothing", async () => {
    const [, sword] = await holding(gravebite());
    await ana.click(ATTUNE, await rowOf(ana, sword));
    expect(ana.notices).toEqual(["Trying to attune to Frosted sword has no effect."]);
    expect(sword._source.system.attuned).toBe(false);
  });
});

describe.runIf(REAL)("roll dialogs", () => {
  test("a sword's show neither its +1 nor its extra dice, and the rolls have both", async () => {
    const [, sword] = await holding(gravebite());
    await open(ana, ROLL_DIALOG, () => firstActivity(ana, sword).rollAttack());
    expect(formulas(ana)).toEqual(["1d20 + ?"]);
    // Proficiency is +3.
    expect(await confirm(ana, 10)).toEqual([14]);
    const dialog = await open(ana, ROLL_DIALOG, () => firstActivity(ana, sword).rollDamage());
    await ana.fill('[name="roll.0.situational"]', "2", dialog);
    expect([formulas(ana), /d6|cold/i.test(dialog.outerHTML)]).toEqual([["?"], false]);
    expect(await confirm(ana, 5, 4)).toEqual([8, 4]);
    expect(ana.lastMessage.rolls.map(({ options }) => options.type)).toEqual(["slashing", "cold"]);
  });

  test("the GM's show them, and so do the player's with the rule off", async () => {
    const [, sword] = await holding(gravebite());
    for (const seat of [gm, ana]) {
      const dialog = await open(seat, ROLL_DIALOG, () => firstActivity(seat, sword).rollDamage());
      expect(formulas(seat)).toEqual(["1d8 + 0 + 1", "1d6"]);
      await seat.click('[data-action="close"]', dialog);
      await table.rules({ "identify-items": false });
    }
  });

  test("another rule's note does not quote a potion's dice until the card", async () => {
    await table.rules("maximum-potions");
    const [, vial] = await holding(redVial());
    const dialog = await open(ana, ROLL_DIALOG, () => firstActivity(ana, vial).rollDamage());
    expect(ana.text(dialog)).not.toMatch(/\d/);
    expect([await confirm(ana), ana.notes().join()]).toEqual([[10], expect.stringContaining("2d4 counts as 8")]);
  });

  test("a known bow's hide the bonus of unidentified arrows, while those are chosen", async () => {
    const ammo = { type: { value: "ammo", subtype: "arrow" }, quantity: 5 };
    const [, bow, plain, magic] = await holding(
      shortbow({ properties: ["amm"], ammunition: { type: "arrow" } }),
      item("Arrow", "consumable", ammo),
      item("Arrow +2", "consumable", { ...ammo, ...hidden("Black arrow"), properties: ["mgc"], magicalBonus: "2" }),
    );
    await open(ana, ROLL_DIALOG, () => firstActivity(ana, bow).rollAttack({ ammunition: magic.id }));
    expect(formulas(ana)).toEqual(["1d20 + ?"]);
    await ana.fill('[name="ammunition"]', plain.id);
    expect(formulas(ana)).toEqual(["1d20 + 0 + 3"]);
    await ana.fill('[name="ammunition"]', magic.id);
    expect(await confirm(ana, 10)).toEqual([15]);
    await open(ana, ROLL_DIALOG, () => firstActivity(ana, bow).rollDamage({ ammunition: ana.own(magic) }));
    expect([formulas(ana), await confirm(ana, 3)]).toEqual([["?"], [5]]);
  });
});

describe.runIf(REAL)("usage dialogs", () => {
  test.each([
    ["casts its spell", (spell) => spell, true],
    // The system's copy leaves out the spell's concentration.
    ["has a copy of its spell", (spell) => gm.scope.Item.create(spell.toObject()), false],
  ])("that of a scroll that %s does not name it, and the scroll is used up", async (_shape, from, concentrates) => {
    await table.rules({ "identify-items": false, "identify-scrolls": true });
    const pack = gm.game.packs.get("dnd5e.spells24");
    const spell = await from(await pack.getDocument(pack.index.getName("Hold Person")._id));
    const made = await gm.CONFIG.Item.documentClass.createScrollFromSpell(spell, {}, { dialog: false });
    const data = made.toObject();
    Object.assign(data.system, hidden("Old scroll"));
    const [hero, scroll] = await holding(data);
    const dialog = await open(ana, ".activity-usage", () => ana.own(scroll).use());
    expect(ana.text(dialog)).toMatch(/^Old scroll ?Use ?You do not know .* costs\. ?Use Ability$/);
    expect(dialog.outerHTML).not.toMatch(/Hold Person|activity\/save|concentration\./i);
    await ana.click('[data-action="use"]', dialog);
    expect([hero.items.has(scroll.id), hero.statuses.has("concentrating")]).toEqual([false, concentrates]);
  });

  test("a wand's does not show its charges, and one is spent", async () => {
    const worn = { equipped: true, attuned: true };
    const [, wand] = await holding(await unidentified("dnd5e.equipment24", "Wand of Magic Missiles", worn));
    const dialog = await open(ana, ".activity-usage", () => ana.own(wand).use());
    expect(ana.text(dialog)).not.toMatch(/\d|Missile/);
    await ana.click('[data-action="use"]', dialog);
    expect(wand.system.uses.spent).toBe(1);
    for (const dialog of ana.all(ROLL_DIALOG)) await ana.click('[data-action="close"]', dialog);
  });
});

describe.runIf(REAL)("elsewhere", () => {
  test("a Bag of Holding shows what it holds, and its capacity only to the GM", async () => {
    const [hero, bag] = await holding(await unidentified("dnd5e.items", "Bag of Holding"));
    const anvil = item("Anvil", "loot", { container: bag.id, weight: { value: 90 } });
    await gm.do(hero.createEmbeddedDocuments("Item", [anvil]));
    const meter = async (seat) => seat.text(".encumbrance .label", await seat.openSheet(bag));
    expect([await meter(ana), await meter(gm)]).toEqual(["90 / ?", "90 / 500"]);
    await gm.do(bag.update({ "system.identified": true }));
    expect(await meter(ana)).toBe("90 / 500");
  });

  test("a hotbar macro does not hold the true name, and uses its item", async () => {
    const [, sword] = await holding(gravebite());
    for (const dragged of [ana.own(sword), firstActivity(ana, sword)]) {
      const { name, command } = await macroOf(ana, dragged);
      expect([name + command, command]).toEqual([
        expect.not.stringContaining("Gravebite"),
        expect.stringContaining(`"${dragged.uuid}"`),
      ]);
      const run = ana.scope.Function("event", `return (async () => { ${command} })();`);
      expect(ana.text(await open(ana, ROLL_DIALOG, run))).toContain("Frosted sword");
      expect(await confirm(ana, 10)).toEqual([14]);
    }
    await gm.do(sword.update({ "system.identified": true }));
    expect((await macroOf(ana, ana.own(sword))).command).toContain('rollItem("Gravebite Blade"');
  });

  test("a potion that is dropped on a sheet does not join a stack of its identified kind", async () => {
    const known = await table.compendium("dnd5e.items", "Potion of Healing");
    const [hero, stack] = await holding(known);
    const drop = (data) => gm.do(hero.sheet._onDropSingleItem({}, data));
    const vial = await unidentified("dnd5e.items", "Potion of Healing");
    // The sheet creates the data that comes back.
    expect([(await drop(vial)).name, stack.system.quantity]).toEqual(["Potion of Healing", 1]);
    await drop(known);
    expect(stack.system.quantity).toBe(2);
  });

  test("the inventory's filter for magic does not find it", async () => {
    const [hero, sword] = await holding(gravebite());
    const finds = (seat, filter) =>
      seat.actor(hero).sheet._filterItems([seat.own(sword)], new seat.scope.Set([filter])).length;
    expect([finds(ana, "mgc"), finds(ana, "equipped"), finds(gm, "mgc")]).toEqual([0, 1, 1]);
  });

  test("a card that the GM posts lists its properties only for the GM", async () => {
    const [, sword] = await holding(gravebite({ attunement: "required" }));
    await gm.do(sword.displayCard());
    expect([ana, gm].map((seat) => seat.text(seat.card()).includes("Attunement Required"))).toEqual([false, true]);
  });

  test("a rest's card says only to the GM how many charges it regained", async () => {
    const uses = { max: "73", spent: 41, recovery: [{ period: "lr", type: "recoverAll" }] };
    const [hero, sword] = await holding(gravebite({ uses }));
    await ana.do(ana.actor(hero).longRest({ dialog: false }));
    expect([ana, gm].map((seat) => /Frosted sword.*\+41/.test(seat.text(seat.card())))).toEqual([false, true]);
    expect(sword.system.uses.spent).toBe(0);
  });

  test("a favorite activity shows no uses, and its sheet stays shut", async () => {
    const [hero, vial] = await holding(redVial());
    const [activity] = vial.system.activities;
    await gm.do(activity.update({ name: "Drink the vigour", uses: { max: "73" } }));
    await gm.do(hero.system.addFavorite({ type: "activity", id: activity.relativeUUID }));
    const favorite = async (seat) => seat.text(".favorites [data-activity-id]", await seat.openSheet(hero));
    expect([await favorite(ana), await favorite(gm)]).toEqual(["Use", expect.stringMatching(/vigour.*73/)]);
    await ana.do(firstActivity(ana, vial).sheet.render({ force: true }));
    expect(screenOf(ana)).not.toMatch(/vigour|\b73\b/i);
  });
});
