// Where dnd5e 6 has other shapes than 5.3. Each result is the same on both.
import { expect, test } from "vitest";
import { fighter, ogre } from "../fixtures/creatures.js";
import { feature } from "../fixtures/items.js";
import { hexer, scholar } from "../fixtures/lore.js";
import { applyEffect } from "../support/effects.js";
import { ana, dice, DND5E, gm, NO_DIALOG, table } from "../support/table.js";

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

  const css = await table.packages.readFile("modules/house-rules-5e/styles/inspiration.css");
  const [, struck] = css.match(/^(\.hr-replaced[^{]*)\{[^}]*line-through/m);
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
