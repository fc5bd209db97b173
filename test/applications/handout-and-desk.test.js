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
  expect(journal.pages.contents[0].text.content).toMatch(/Breather[^]*Short and long rests/);
});

test("the desk shows only what active rules keep, follows changes, and edits them", async () => {
  await table.rules("exploding-damage");
  const hero = await table.actor(fighter({ name: "<i>Ilsa</i>" }), { owner: ana });
  const listeners = Object.values(gm.Hooks.events).flat().length;
  await gm.click('[data-tool="houseRulesDesk"]');
  expect(gm.text(".hr-desk")).toContain("anything to show here");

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

test("a search matches the beginnings of words", async () => {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  await ana.do(ana.api.openHandout());
  const about = (pattern) =>
    ana.all(".hr-entry").flatMap((entry) => (pattern.test(entry.textContent) ? entry.dataset.rule : []));
  await ana.fill('#house-rules-handout [type="search"]', "ration");
  expect(entries(ana)).toEqual(about(/\bration/i));
  expect(entries(ana)).toContain("food-and-water");
  expect(about(/ration/i).length).toBeGreaterThan(entries(ana).length);
});

test("each rule is one line until it is clicked, and stays open through a redraw", async () => {
  await table.rules("breather", "flanking");
  await ana.do(ana.api.openHandout());
  expect(ana.all(".hr-entry[open]")).toEqual([]);
  await ana.click('.hr-entry[data-rule="flanking"] summary');
  await table.rules("full-hit-dice");
  expect(ana.all(".hr-entry[open]").map(({ dataset }) => dataset.rule)).toEqual(["flanking"]);
});

test("the windows' functions reject in words", async () => {
  for (const wrong of ["flankng", 7, {}]) await expect(gm.api.openHandout(wrong)).rejects.toThrow("There is no rule");
  for (const name of ["openPicker", "openDesk", "checkWorld", "saveHandout"])
    await expect(ana.api[name]()).rejects.toThrow("Only a GM");
  expect(gm.find(".application.house-rules")).toBeNull();
});

test("the desk says at a glance how each character is", async () => {
  await table.rules("exploding-damage");
  const hero = await table.actor(fighter({ name: "Ilsa" }), { owner: ana });
  await gm.do(gm.api.openDesk());
  const { max } = hero.system.attributes.hp;
  expect(gm.text(".hr-party tbody")).toBe(`Ilsa ${max} / ${max}`);
  await gm.do(hero.update({ "system.attributes": { exhaustion: 2, hp: { value: 0 } } }));
  expect(gm.text(".hr-party tbody")).toBe(`Ilsa 0 / ${max} Dying Exhaustion 2`);
});

test("what waits for the GM is first on the desk, and is counted on its button", async () => {
  await table.rules("deaths-door");
  const hero = await table.actor(fighter({ name: "Ilsa" }), { owner: ana });
  const count = () => gm.get('[data-tool="houseRulesDesk"]').dataset.hrCount;
  expect(count()).toBeUndefined();
  await gm.do(hero.applyDamage(hero.system.attributes.hp.value + 1));
  expect(count()).toBe("1");
  await gm.click('[data-tool="houseRulesDesk"]');
  expect(gm.text(gm.get(".hr-desk").firstElementChild)).toMatch(/^Waiting for you: 1 Ilsa: Constitution/);
  await gm.click('[data-hr-action="withdrawQuestion"]');
  expect([count(), gm.find(".hr-waiting")]).toEqual([undefined, null]);
});

test("a verdict can be given from the desk", async () => {
  await table.rules({ inspiration: "pool" });
  await ana.openSheet(await table.actor(fighter(), { owner: ana }));
  await ana.click('[data-entry="inspiration"]');
  await ana.fill("#house-rules-inspiration-favour", "A rope");
  await ana.click('[data-hr-action="favour"]');
  expect(gm.get('[data-tool="houseRulesDesk"]').dataset.hrCount).toBe("1");
  await gm.click('[data-tool="houseRulesDesk"]');
  expect(gm.text(".hr-waiting")).toContain("A rope");
  await gm.click('.hr-waiting [data-hr-action="grant"]');
  expect([gm.find(".hr-waiting"), ana.text('[data-entry="inspiration"]')]).toEqual([null, "Inspiration 0/3"]);
});

test("the GM's instructions are in neither the players' handout nor the journal", async () => {
  await table.rules("paper-sheets");
  for (const seat of [gm, ana]) await seat.do(seat.api.openHandout());
  await gm.do(gm.api.saveHandout());
  const texts = [
    gm.text(".hr-handout"),
    ana.text(".hr-handout"),
    gm.game.journal.contents[0].pages.contents[0].text.content,
  ];
  expect(texts.map((text) => /desk/.test(text))).toEqual([true, false, false]);
});
