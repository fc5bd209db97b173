import { beforeEach, expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { plate } from "../fixtures/equipment.js";
import { activities, item, longsword } from "../fixtures/items.js";
import { copiedScroll, gravebite, hidden, redVial, scholar } from "../fixtures/lore.js";
import { container } from "../fixtures/potions.js";
import { answer, card, deathSave, frailHero, hurt } from "../rules/dying/support.js";
import { finishRest, HOUR, now } from "../rules/rests/resting.js";
import { ana, gm, REAL, table } from "../support/table.js";
import { enable } from "./support.js";

enable("tidy5e-sheet");

/** Tidy's sheets are used once a GM has chosen them. */
beforeEach(async () => {
  const sheet = (kind) => `dnd5e.Tidy5e${kind}SheetQuadrone`;
  const Item = {
    consumable: sheet("Item"),
    container: sheet("Container"),
    equipment: sheet("Item"),
    weapon: sheet("Item"),
  };
  await gm.do(gm.game.settings.set("core", "sheetClasses", { Actor: { character: sheet("Character") }, Item }));
});

const LAYOUTS = [
  ["default", {}],
  ["classic", { "flags.core.sheetClass": "dnd5e.Tidy5eCharacterSheet" }],
];

const COUNTER = '[data-tidy-sheet-part="banked-inspiration-value"]';

const act = (action) => `[data-hr-action="${action}"]`;
const flagsOf = (document) => gm.own(document).flags["house-rules-5e"];

async function carried(data) {
  const hero = await table.actor(scholar({ Wizard: 5 }, { items: [data] }), { owner: ana });
  return hero.items.find(({ type }) => type === data.type);
}

test.each(LAYOUTS)("the %s sheet has one bar, and the same actions in its menu", async (_layout, changes) => {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  const hero = await table.actor(fighter(changes), { owner: ana });
  await ana.openSheet(hero);
  const sheet = await ana.openSheet(hero);
  const buttons = ana.all(".hr-sheet-bar button", sheet).map((button) => ana.text(button));
  expect([ana.all(".hr-sheet-bar", sheet).length, buttons.length > 3]).toEqual([1, true]);
  await ana.click('[data-action="toggleControls"]', sheet);
  const menu = ana.all(".context-item, .header-control button, .controls-dropdown button");
  expect(menu.map((entry) => ana.text(entry))).toEqual(expect.arrayContaining(buttons));
  await ana.click(menu.find((entry) => /inspiration/i.test(entry.textContent)));
  expect(ana.find("#house-rules-inspiration")).not.toBeNull();
});

test.each(LAYOUTS)("the %s sheet has one button for a breather and one for a full rest", async (_layout, changes) => {
  await table.rules("breather", "full-rest");
  const sheet = await ana.openSheet(await table.actor(fighter(changes), { owner: ana }));
  for (const type of ["breather", "full"]) {
    const buttons = ana.all(`[data-type="${type}"], [data-entry="${type}-rest"]`, sheet);
    expect(buttons).toHaveLength(1);
    await ana.click(buttons[0]);
    await finishRest(ana);
  }
  expect(now()).toBe(24 * HOUR + 600);
});

test("its counter shows the pool, which the GM can raise and a player cannot, and is given back", async () => {
  await table.rules({ inspiration: { variant: "pool", options: { sessionPoints: 0 } } });
  const hero = await table.actor(fighter(), { owner: ana });
  const [own, gms] = [await ana.openSheet(hero), await gm.openSheet(hero)];
  for (const seat of [gm, gm, ana]) await seat.click('[data-action="increaseInspiration"]', seat === gm ? gms : own);
  expect(ana.text(COUNTER, own)).toBe("2");
  await table.rules({ inspiration: false });
  expect(ana.find(COUNTER, own)).toBeNull();
});

test("a player cannot tick the classic sheet's inspiration", async () => {
  await table.rules({ inspiration: { variant: "pool", options: { sessionPoints: 0 } } });
  const sheet = await ana.openSheet(await table.actor(fighter(LAYOUTS[1][1]), { owner: ana }));
  await ana.click(".inspiration input", sheet);
  expect(ana.get(".inspiration input", sheet).checked).toBe(false);
  expect(ana.find("#house-rules-inspiration")).not.toBeNull();
});

test.each(LAYOUTS)(
  "the %s sheet shows a counter of the table's own, which its player can change",
  async (_layout, changes) => {
    await gm.do(
      gm.api.saveRule({ id: "world.stress", name: "Stress", counters: [{ id: "stress", name: "Stress", max: 6 }] }),
    );
    const hero = await table.actor(fighter(changes), { owner: ana });
    const [own, gms] = [await ana.openSheet(hero), await gm.openSheet(hero)];
    await ana.click('[data-entry="counter-stress"] [data-step="1"]', own);
    await ana.fill('[data-entry="counter-stress"] input', 4, own);
    await ana.click('[data-entry="counter-stress"] [data-step="1"]', own);
    const shown = gm.all('[data-entry="counter-stress"] input', gms).map(({ value }) => value);
    expect([gm.api.counter(hero, "stress"), shown]).toEqual([5, ["5"]]);
  },
);

test("a secret tally stays off the sheet", async () => {
  await table.rules("secret-death-saves");
  const hero = await frailHero();
  await hurt(hero, 5);
  const [own, gms] = [await ana.openSheet(hero), await gm.openSheet(hero)];
  const before = own.innerHTML;
  await deathSave(gm, hero, 1);
  expect([own.innerHTML, ana.text(".death-saves", own)]).toEqual([before, expect.not.stringContaining("2")]);
  expect(gm.text('[data-entry="secret-tally"]', gms)).toMatch(/2/);
});

test.each([
  ["mithril", "mithril", plate()],
  ["non-lethal", "unfit", longsword()],
  [{ "potion-action": "healing-bonus" }, "easyReach", container("Pouch", "pouch00000000000")],
])("under %j the item sheet has one switch for %s", async (rule, action, data) => {
  await table.rules(rule);
  const thing = await carried(data);
  const sheet = await gm.openSheet(thing);
  await gm.fill(act(action), true, sheet);
  expect([Object.values(flagsOf(thing)), gm.all(act(action), sheet).length]).toEqual([[true], 1]);
});

test.each([
  ["identify-potions", "taste", redVial()],
  ["identify-scrolls", "read", copiedScroll("Fireball", 3, hidden("Old scroll"))],
])("under %s a player can %s from the item sheet", async (rule, action, data) => {
  await table.rules(rule);
  const thing = await carried(data);
  await ana.click(act(action), await ana.openSheet(thing));
  expect(ana.find(card("findings"))).not.toBeNull();
});

test("a player can study an unidentified weapon, whose sheet gives no bonus away", async () => {
  const sword = await carried(gravebite());
  const sheet = await ana.openSheet(sword);
  const showsBonus = () => /\+[1-9]/.test(sheet.textContent);
  const before = showsBonus();
  await table.rules("identify-items");
  // The miniature gives items no labels.
  expect([before, showsBonus()]).toEqual([REAL, false]);
  await answer(ana, 17, act("study"), sheet);
  expect(ana.text(card("findings"))).toMatch(/more/);
});

test("an unidentified wand's DC is on neither sheet, but for the GM", async () => {
  await table.rules("identify-items");
  const save = { ability: ["dex"], dc: { calculation: "", formula: "17" } };
  const wand = await carried(
    item("Wand", "weapon", { ...hidden("Twig"), equipped: true, activities: activities({ type: "save", save }) }),
  );
  const hasDC = (elements) => elements.some(({ textContent }) => textContent.includes("17"));
  const shown = async (seat) => {
    const onItem = hasDC(seat.all(".pill", await seat.openSheet(wand)));
    return [onItem, hasDC(seat.all(`[data-item-id="${wand.id}"]`, await seat.openSheet(wand.parent)))];
  };
  expect([await shown(gm), await shown(ana)]).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("an unknown curse shows in no text, effect or editor", async () => {
  await table.rules("identify-items");
  const sword = await carried({ ...gravebite({ identified: true }), effects: [{ name: "Curse of Hunger" }] });
  const [own, gms] = [await ana.openSheet(sword), await gm.openSheet(sword)];
  expect([own.textContent, ana.find("a.edit", own)]).toEqual([expect.not.stringMatching(/curse|hungers/i), null]);
  expect(gms.textContent).toContain("Curse of Hunger");
});
