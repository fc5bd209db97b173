// Where dnd5e 6 has other shapes than 5.3. Each result is the same on both.
import { expect, test } from "vitest";
import { press, save } from "../data-rules/support.js";
import { fighter, goblin, group, ogre, rogue } from "../fixtures/creatures.js";
import { plate } from "../fixtures/equipment.js";
import { feature } from "../fixtures/items.js";
import { detectMagic, gravebite, hexer, scholar } from "../fixtures/lore.js";
import { deathSave, frailHero, hurt } from "../rules/dying/support.js";
import { undo } from "../rules/lore/support.js";
import { answer, beginRest, DIALOG, exhaustion, finishRest, now, restCards } from "../rules/rests/resting.js";
import { applyEffect } from "../support/effects.js";
import { damageFromCard } from "../support/rolls.js";
import { ana, dice, DND5E, gm, NO_DIALOG, REAL, table } from "../support/table.js";

const use = async (seat, who, name) =>
  (await seat.do(seat.activity(who, name).use({ subsequentActions: false }, { ...NO_DIALOG }))).message;

test.each([
  ["with concentration", ["vocal", "concentration"]],
  ["without", ["vocal"]],
])("an enemy spell's effect, applied from its card, does not name the spell: %s", async (_, properties) => {
  await table.rules("identify-spells");
  const hero = await table.place(scholar({ Fighter: 5 }), { owner: ana });
  const data = hexer();
  data.items.find(({ name }) => name === "Hold Person").system.properties = properties;
  const caster = await table.place(data, { at: [2, 0] });
  const held = await applyEffect(gm, await use(gm, caster, "Hold Person"), hero);
  expect([held.name, ana.own(held).name]).toEqual(["Hold Person", "Unknown magic"]);
});

test("a rage that was applied from its card forbids a non-lethal blow", async () => {
  await table.rules("non-lethal");
  const _id = "rageEffect000000";
  const rage = { ...feature("Rage"), effects: [{ _id, name: "Rage", transfer: true, disabled: true }] };
  rage.system.activities = { rageActivity0000: { _id: "rageActivity0000", type: "utility", effects: [{ _id }] } };
  const hero = await table.actor(fighter({ items: [rage] }), { owner: ana });
  const declare = () => ana.do(ana.api.declareNonLethal(ana.actor(hero)));
  await declare();
  await applyEffect(ana, await use(ana, hero, "Rage"), hero);
  await expect(declare()).rejects.toThrow("Ilsa is raging");
});

test("a turn's card is drawn for a player with no error", async () => {
  await table.rules("identify-items", "identify-spells");
  const brute = await table.place(ogre({ "system.resources.legact": { max: 3, spent: 2 } }), { owner: ana });
  await table.fight([[brute, 10]]);
  const card = ana.game.messages.find(({ type }) => type === "turn");
  expect(ana.card(card)).not.toBeNull();
  expect(table.takeErrors()).toEqual([]);
});

test("Check this world can roll for its throwaway creature", async () => {
  await table.rules("critical-hits", "maximum-potions");
  table.dice.strict = false;
  const { rules } = await gm.do(gm.api.checkWorld());
  expect(rules.filter(({ ok }) => !ok)).toEqual([]);
});

test("a rerolled save is struck through wherever it is shown, also inside its usage card", async () => {
  await table.rules("inspiration");
  await gm.do(gm.api.startSession());
  const hero = await table.place(fighter(), { owner: ana });
  const usage = await use(gm, await table.place(hexer(), { at: [2, 0] }), "Hold Person");
  dice(3);
  const event = { target: ana.card(usage) };
  const [{ parent: save }] = await ana.do(ana.actor(hero).rollSavingThrow({ ability: "wis", event }, { ...NO_DIALOG }));
  const shown = (seat) => (DND5E === 6 ? seat.find(`.card-summary[data-message-id="${save.id}"]`) : seat.card(save));
  dice(17);
  await ana.click('[data-hr-action="reroll"]', shown(ana));

  const css = await table.packages.readFile("modules/house-rules-5e/dist/house-rules-5e.css");
  const [, struck] = css.match(/(?<=\})(\.hr-replaced[^{]*)\{[^}]*line-through/m);
  for (const seat of [ana, gm]) {
    expect(
      seat
        .all(struck)
        .filter((total) => shown(seat).contains(total))
        .map((total) => seat.text(total)),
    ).toEqual(["3"]);
    expect(seat.find('[data-hr-action="reroll"]', shown(seat))).toBeNull();
  }
});

test("Undo takes away the status Exhaustion that a rule gave", async () => {
  const then = [{ do: "status", status: "exhaustion", until: "removed" }];
  await save({ id: "world.weary", name: "Weary", when: "sheet-button", then });
  const hero = await table.actor(fighter(), { owner: ana });
  await press(ana, hero, "world.weary");
  expect(exhaustion(hero)).toBe(1);
  await undo(gm);
  expect([exhaustion(hero), hero.effects.size]).toEqual([0, 0]);
});

test("armor is weighed in kilograms as in pounds", async () => {
  await table.rules("sleeping-in-armor");
  // 8 kilograms are the rule's 20 pounds.
  for (const [value, isAsked] of [
    [8, false],
    [9, true],
  ]) {
    const items = [plate({ equipped: true, weight: { value, units: "kg" } })];
    await beginRest(gm, await table.actor(fighter({ items })), "long");
    expect(!!gm.find('[data-question="armorOn"]')).toBe(isAsked);
    await finishRest(gm);
  }
  await gm.do(gm.api.openHandout());
  expect(gm.text(".application.house-rules")).toMatch(/20 (lb|pounds).{1,6}8 (kg|kilograms)/);
});

test("a change in the short rest's form keeps the item that was chosen for study, and adds nothing twice", async () => {
  await table.rules("identify-items");
  const hero = await table.actor(scholar({ Fighter: 5 }, { items: [gravebite()] }), { owner: ana });
  const { id } = hero.items.find(({ type }) => type === "weapon");
  await beginRest(ana, hero, "short");
  await ana.fill('[data-hr-action="choose"]', id, ana.get(DIALOG));
  await answer(ana, { autoHD: true });
  expect(ana.all(`${DIALOG} [data-hr-action="choose"]`).map(({ value }) => value)).toEqual([id]);
  await ana.click(`${DIALOG} [data-action="close"]`);
});

test("a member who is unticked in a group's breather does not rest", async () => {
  await table.rules("breather", "food-and-water");
  const [ilsa, pim] = [await table.actor(fighter(), { owner: ana }), await table.actor(rogue(), { owner: ana })];
  await beginRest(gm, await table.actor(group(ilsa, pim)), "breather");
  await answer(gm, { [`targets.${pim.id}`]: false, autoRest: true });
  expect(gm.all(`${DIALOG} .hr-breather`)).toHaveLength(1);
  await finishRest(gm);
  expect(restCards().map(({ alias }) => alias)).toEqual(["Ilsa"]);
});

test.runIf(DND5E === 6)(
  "with the calendar on, a group's rest moves the clock once, by the length in its dialog",
  async () => {
    await table.rules("breather");
    await gm.do(gm.game.settings.set("dnd5e", "calendarConfig", { enabled: true }));
    await beginRest(gm, await table.actor(group(await table.actor(fighter(), { owner: ana }))), "breather");
    await answer(gm, { "duration.value": "15", autoRest: true });
    await finishRest(gm);
    expect(now()).toBe(15 * 60);
  },
);

// The real tray lists its targets only once it has been scrolled into view.
test.skipIf(REAL)("a minion that saved takes nothing from the tray, and one that failed dies", async () => {
  await table.rules("minions");
  const minion = { "flags.house-rules-5e.minion": true };
  const tokens = [await table.place(goblin(minion), { at: [1, 0] }), await table.place(goblin(minion), { at: [2, 0] })];
  await gm.target(...tokens);
  const usage = await use(gm, await table.place(hexer()), "Fireball");
  for (const [index, face] of [20, 1].entries()) {
    await gm.select(tokens[index]);
    dice(face);
    await gm.click('[data-action="rollSave"]', gm.card(usage));
  }
  const damage = await damageFromCard(gm, usage, Array(8).fill(3));
  await gm.click('[data-action="applyDamage"]', gm.card(damage));
  expect(tokens.map(({ actor }) => actor.system.attributes.hp.value)).toEqual([1, 0]);
});

test("a death save's card lists none of the module's flags", async () => {
  await table.rules("deaths-door");
  const hero = await frailHero();
  await hurt(hero, 6);
  for (const face of [5, 15]) {
    const [{ parent }] = await deathSave(ana, hero, face);
    expect(gm.text(gm.card(parent))).not.toContain("flags.");
  }
});

test("a fall that ends concentration leaves no button to end it", async () => {
  await table.rules("lingering-injuries");
  const hero = await table.place(scholar({ Wizard: 5 }, { items: [detectMagic()] }), { owner: ana });
  await ana.do(ana.activity(hero, "Detect Magic").use({ consume: false }, { ...NO_DIALOG }));
  await hurt(hero, 30);
  expect([hero.actor.concentration.effects.size, ana.find('[data-action="endConcentration"]')]).toEqual([0, null]);
});
