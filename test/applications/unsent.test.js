import { expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { ana, ben, gm, table } from "../support/table.js";

/** Types without leaving the field. */
function type(field, text) {
  field.focus();
  field.value = text;
  field.dispatchEvent(new field.ownerDocument.defaultView.Event("input", { bubbles: true }));
}

async function twoDying() {
  await table.rules("deaths-door", "resurrection");
  await ben.join();
  const heroes = [await table.actor(fighter(), { owner: ana }), await table.actor(fighter(), { owner: ben })];
  for (const hero of heroes) await gm.do(hero.applyDamage(hero.system.attributes.hp.value + 1));
  return heroes;
}

test("sets that are ticked in the picker outlast Save Changes in the settings window behind it", async () => {
  const { sheet } = gm.game.settings;
  await gm.do(sheet.render({ force: true }));
  await gm.fill('[name="house-rules-5e.coromor"]', true);
  await gm.click('[data-key="house-rules-5e.picker"]');
  await gm.fill('[data-set="realms"] input', true);
  await gm.do(sheet.submit());
  expect(JSON.parse(ana.api.exportRules()).sets).toMatchObject({ realms: true, coromor: true, club: false });
});

test("a half-typed scene name is kept as rules go on and off, and their switches come and go", async () => {
  const { sheet } = gm.canvas.scene;
  await gm.do(sheet.render({ force: true }));
  await gm.fill('[name="name"]', "The old mi", sheet.element);
  const state = () => [gm.get('[name="name"]', sheet.element).value, !!gm.find(".hr-scene-switches", sheet.element)];
  await table.rules("safe-long-rest");
  expect(state()).toEqual(["The old mi", true]);
  await table.rules({ "safe-long-rest": false });
  expect(state()).toEqual(["The old mi", false]);
});

test("a player's half-typed number on a sheet is kept when a rule is switched, and saved on leaving the field", async () => {
  const hero = await table.actor(fighter(), { owner: ana });
  const sheet = await ana.openSheet(hero);
  const field = () => ana.find('input[name="system.attributes.hp.temp"]', sheet);
  type(field(), "4");
  await table.rules("breather");
  expect(field().value).toBe("4");
  field().dispatchEvent(new ana.scope.Event("focusout"));
  await table.settle();
  expect(hero.system.attributes.hp.temp).toBe(4);
});

test("the desk keeps a chosen spell and two typed totals, each in its place", async () => {
  await twoDying();
  const dead = await table.actor(fighter(), { owner: ana });
  await gm.do(dead.toggleStatusEffect("dead", { active: true }));
  await gm.do(gm.api.openDesk());
  const totals = () => gm.all("#house-rules-desk [data-question] input");
  const spell = () => gm.get('#house-rules-desk [data-field="spell"]');
  const chosen = [...spell().options].at(-1).value;
  await gm.fill(spell(), chosen);
  await gm.fill(totals()[0], "12");
  await gm.fill(totals()[1], "7");
  for (const seconds of [6, 6]) await gm.do(gm.game.time.advance(seconds));
  expect([spell().value, ...totals().map(({ value }) => value)]).toEqual([chosen, "12", "7"]);
});

test("a card keeps what is typed in it, and gives it to no other card", async () => {
  await twoDying();
  const totals = () => gm.all('.chat-log [data-card="question"] input');
  await gm.fill(totals()[1], "14");
  await table.rules("breather");
  expect(totals().map(({ value }) => value)).toEqual(["", "14"]);
});

test("a field that sends itself keeps what is half typed, and shows what is stored once it has been sent", async () => {
  await table.rules("burst-of-speed");
  await gm.do(gm.api.openPicker());
  const field = () => gm.get('[data-option="freeTurns"] input');
  type(field(), "3");
  await table.rules("breather");
  expect(field().value).toBe("3");
  await gm.fill(field(), "99");
  expect(field().value).toBe(field().defaultValue);
});
