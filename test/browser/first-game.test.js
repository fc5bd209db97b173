// A first game under Legacy of the Realms, by clicks alone.
import { expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

let table, gm, ana, ben;
playAtTable((opened) => ({ gm, ana, ben } = table = opened));

const lastCard = (seat) => seat.locator(".chat-log > .chat-message:has(.dice-total)").last();
const lastTotal = async (seat) => Number(await textOf(lastCard(seat).locator(".dice-total")));

/** Ilsa uses her longsword from her sheet, and takes what each of the system's dialogs suggests. */
async function swing({ attack, damage }) {
  await ana.target("Ogre");
  const sheet = await ana.openSheet("Ilsa");
  await ana.click(sheet.locator("nav [data-tab=inventory]"));
  await table.dice(attack);
  await ana.click(sheet.locator("[data-item-id] .item-name", { hasText: "Longsword" }));
  await ana.click(".application button[autofocus]");
  expect(await lastTotal(ana)).toBe(attack + 7);
  await table.dice(...damage);
  await ana.click(".chat-log [data-action=rollDamage]");
  await ana.click(".application button[autofocus]");
  await ana.click(sheet.locator("[data-action=close]"));
  expect(await table.page.locator("#faces").inputValue()).toBe("");
}

test("the GM ticks Legacy of the Realms in the settings", async () => {
  await gm.click("#shelf [data-open=settings]");
  await gm.click(gm.frame.getByLabel("Legacy of the Realms"));
  await gm.click("#settings-config button[type=submit]");
  const active = await ana.evaluate(() => game.modules.get("house-rules-5e").api.rules());
  expect(active.filter(({ on }) => on).map(({ id }) => id)).toEqual(
    expect.arrayContaining(["initiative-slots", "exploding-damage", "critical-hits", "breather"]),
  );
});

test("initiative-slots: a player claims the slot that an ally rolled", async () => {
  await table.dice(...Array(20).fill(2));
  await gm.click("#combat [data-action=rollNPC]");
  await table.dice(...Array(20).fill(15));
  await gm.click("#combat [data-action=rollAll]");
  await table.dice();
  await gm.click("#combat [data-action=startCombat]");

  // Pim's Dexterity won the first slot, but any of the party may take it.
  const candidate = (name) => ana.locator("#combat li.combatant", { hasText: name }).locator("[data-candidate]");
  expect([await candidate("Pim").count(), await ana.locator("#board .token.acting").count()]).toEqual([0, 0]);
  await ana.click(candidate("Ilsa"));
  for (const seat of [gm, ana]) {
    expect(await textOf(seat.locator("#combat .combatant.active .name"))).toBe("Ilsa");
    expect(await textOf(seat.locator("#board .token.acting .nameplate"))).toBe("Ilsa");
  }
});

test("exploding-damage: an 8 on the longsword's d8 is rolled again", async () => {
  await ana.drag("Ilsa", [2, 0]);
  await swing({ attack: 15, damage: [8, 3] });
  for (const seat of [gm, ana]) expect(await lastTotal(seat)).toBe(8 + 3 + 4);
  expect(await textOf(lastCard(ana).locator(".hr-notes"))).toMatch(/exploding/i);
});

test("critical-hits: a natural 20 deals the roll plus the die's maximum", async () => {
  await swing({ attack: 20, damage: [5] });
  for (const seat of [gm, ana]) expect(await lastTotal(seat)).toBe(5 + 8 + 4);
  expect(await textOf(lastCard(ana).locator(".hr-notes"))).toMatch(/critical/i);
});

test("critical-hits: Sneak Attack after a natural 20 is critical too, by its dialog's default", async () => {
  await ben.target("Goblin 2");
  const sheet = await ben.openSheet("Pim");
  async function roll(tab, item, faces) {
    await ben.click(sheet.locator(`nav [data-tab=${tab}]`));
    await table.dice(...faces);
    await ben.click(sheet.locator(`.tab[data-tab=${tab}] [data-item-id] .item-name`, { hasText: item }));
    await ben.click(".application button[autofocus]");
  }
  await roll("inventory", "Scimitar", [20]);
  await roll("features", "Sneak Attack", [6, 2, 3]);
  await ben.closeWindows();
  expect(await lastTotal(gm)).toBe(6 + 2 + 3 + 18);
});

test("breather: after the fight, a wounded player spends one hit die", async () => {
  await gm.click(gm.token("Ilsa"), { button: "right" });
  await gm.fill(gm.frame.getByLabel("Hit points"), "-14");
  await gm.click("#combat [data-action=endCombat]");
  await gm.click(".application.dialog [data-action=yes]");

  const sheet = await ana.openSheet("Ilsa");
  await ana.click(sheet.locator("[data-action=rest][data-type=breather]"));
  await table.dice(6);
  await ana.click(".application [data-action=rollHitDie]");
  await ana.click(".application button[name=rest]");
  expect(await textOf(gm.token("Ilsa").locator(".hit-points"))).toBe(`${44 - 14 + 6 + 2} / 44`);
  expect(await textOf(gm.locator(".chat-log .hr-note"))).toMatch(/Breather.* 1 of 6/);
});
