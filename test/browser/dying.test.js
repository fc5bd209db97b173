// A whole communal rite, by clicks: Oren raises Tamsin, who has come back twice before.
import { expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

let table, gm, ana, ben, cleo;
playAtTable((opened) => ({ gm, ana, ben, cleo } = table = opened));

const action = (name) => `.hr-rite [data-hr-action=${name}]`;
const field = (name) => `.hr-rite [data-field=${name}]`;

async function contribute(seat, approach, words) {
  await seat.show();
  await seat.locator(field("approach")).selectOption({ label: approach });
  await seat.fill(field("how"), words);
  await seat.click(action("join"));
}

async function ask(dc) {
  await gm.fill(field("dc"), String(dc));
  await gm.click(action("ask"));
}

async function roll(seat, face, button) {
  await table.dice(face);
  await seat.click(button);
  await seat.click(".roll-configuration button[autofocus]");
}

test("resurrection: casting Raise Dead on the fallen opens the rite for everyone", async () => {
  await table.configure({ sets: { sylvania: true } });
  await cleo.target("Tamsin");
  const sheet = await cleo.openSheet("Oren");
  await cleo.click(sheet.locator("nav [data-tab=spells]"));
  await cleo.click(sheet.locator("[data-item-id] .item-name", { hasText: "Raise Dead" }));
  if (await cleo.locator(".activity-usage").count()) await cleo.click(".activity-usage [data-action=use]");
  await ana.join();
  for (const seat of [gm, cleo, ana])
    expect(await textOf(seat.locator(".hr-rite-altar"))).toBe("Communal rite Tamsin Raise Dead, cast by Oren");
  expect(await textOf(gm.locator(".hr-rite-sum"))).toBe("DC 12 45%");
  expect(await cleo.locator(action("join")).count()).toBe(0);
});

test("two players roll on their own clients, and the GM types for someone who is just a name", async () => {
  await contribute(ana, "Prayer", "I lay my sword at her feet.");
  await ask(12);
  await roll(ana, 16, action("roll"));
  expect(await textOf(gm.locator(".hr-rite-sum"))).toBe("DC 9 60%");

  await contribute(ben, "Pleading with a power", "She still owes me four silver.");
  await ask(15);
  await roll(ben, 4, ".chat-log [data-card=question] [data-hr-action=roll]");

  await gm.fill(field("name"), "Old Marta");
  await contribute(gm, "Music", "The song from the ferry.");
  await ask(13);
  await gm.fill(field("total"), "17");
  await gm.click(action("type"));
  expect(await textOf(gm.locator(".hr-rite-sum"))).toBe("DC 7 70%");
  expect(await ana.locator(".hr-rite-result").allInnerTexts()).toEqual(["16", "6", "17"]);
  expect(await textOf(ana.locator(".hr-rite"))).not.toContain("DC");
});

test("after a reload the GM's d20 brings her back, and a card tells the story", async () => {
  await table.page.reload();
  await table.ready();
  await table.dice(7);
  await gm.click(action("rollFate"));
  await ana.show();
  expect(await textOf(ana.locator("[data-card=riteStory]"))).toMatch(
    /Ilsa.*sword.*heard.*Pim.*silver.*falters.*Old Marta.*ferry.*heard.*Tamsin draws breath again/,
  );
  const tamsin = await gm.evaluate(() => {
    const { system, statuses, flags } = game.actors.getName("Tamsin");
    return [system.attributes.hp.value, statuses.has("dead"), flags["house-rules-5e"].returns];
  });
  expect(tamsin).toEqual([1, false, 3]);
});
