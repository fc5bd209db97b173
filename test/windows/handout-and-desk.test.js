import { expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { rollDamage } from "../support/rolls.js";
import { ana, gm, table } from "../support/table.js";

const entries = (seat) => seat.all("#house-rules-handout .hr-entry:not([hidden])").map(({ dataset }) => dataset.rule);

test("the handout shows a player the rules in play, as configured, and can be searched", async () => {
  await table.rules("breather", { "critical-hits": { variant: "double-total", options: { diceOnly: true } } });
  await ana.click('[data-tool="houseRulesHandout"]');
  expect(entries(ana)).toEqual(["critical-hits", "breather"]);
  expect(ana.text('.hr-entry[data-rule="critical-hits"]')).toMatch(/Double the total\..*double the dice only: Yes/);
  expect([ana.find('[data-hr-action="save"]'), ana.find('[data-tool="houseRulesDesk"]')]).toEqual([null, null]);
  await ana.fill('#house-rules-handout [type="search"]', "ten-minute rest");
  expect(entries(ana)).toEqual(["breather"]);
});

test("a rule's name on a card leads to its entry", async () => {
  await table.rules("breather", "exploding-damage");
  await rollDamage(ana, await table.actor(fighter(), { owner: ana }), "Longsword", [8, 1]);
  await ana.click(".hr-rule-name", ana.card());
  expect(ana.get(".hr-found").dataset.rule).toBe("exploding-damage");
});

test("the GM saves the handout as one journal entry that players can read", async () => {
  await table.rules("breather");
  await gm.do(gm.api.openHandout());
  await gm.click('[data-hr-action="save"]');
  await table.rules("full-hit-dice");
  await gm.click('[data-hr-action="save"]');
  const [journal, ...others] = ana.game.journal.contents;
  expect([journal.testUserPermission(ana.game.user, "OBSERVER"), others]).toEqual([true, []]);
  expect(journal.pages.contents[0].text.content).toMatch(/Breather[^]*Full hit dice/);
});

test("the desk shows only what active rules keep, follows changes, and edits them", async () => {
  await table.rules("exploding-damage");
  const hero = await table.actor(fighter({ name: "<i>Ilsa</i>" }), { owner: ana });
  const listeners = Object.values(gm.Hooks.events).flat().length;
  await gm.click('[data-tool="houseRulesDesk"]');
  expect(gm.text(".hr-desk")).toContain("keep nothing here");

  await table.rules("breather");
  await ana.do(ana.actor(hero).initiateRest({ type: "breather", dialog: false }));
  expect([gm.text(".hr-party tbody th"), gm.get('[data-cell="breathers"]').value]).toEqual(["<i>Ilsa</i>", "1"]);
  await gm.fill('[data-cell="breathers"]', "4");
  await gm.fill('[data-cell="breathers"]', "9");
  expect([hero.getFlag("house-rules-5e", "breathers"), gm.notices]).toEqual([
    4,
    ["Breathers must be a whole number from 0 to 5."],
  ]);

  await table.rules({ breather: false });
  await gm.click('#house-rules-desk [data-action="close"]');
  expect(Object.values(gm.Hooks.events).flat().length).toBe(listeners);
});
