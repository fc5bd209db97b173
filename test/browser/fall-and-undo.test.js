// A fight in which a dominated rogue fells a friend, and the GM takes it back, by clicks as GM and as players.
import { expect, test } from "vitest";
import { playAtTable, textOf } from "./session.js";

let table, gm, ana, ben;
playAtTable((opened) => ({ gm, ana, ben } = table = opened));

const CONFIRM = ".application button[autofocus]";

const cards = (seat, kind) => seat.locator(`.chat-log > .chat-message:has([data-card=${kind}])`);
const hitPoints = () => textOf(gm.token("Ilsa").locator(".hit-points"));
const icons = (seat) =>
  seat
    .token("Ilsa")
    .locator(".statuses img")
    .evaluateAll((all) => all.map(({ alt }) => alt));
const buttons = (seat) => seat.locator(".chat-log button[data-hr-action]:not([data-hr-action=explain])").count();

/** Pim attacks Ilsa from his sheet, and rolls the scimitar's 1d6 + 3 and Sneak Attack's 3d6. */
async function stab(attack, weapon, sneak) {
  const sheet = await ben.openSheet("Pim");
  async function use(tab, item, faces) {
    await ben.click(sheet.locator(`nav [data-tab=${tab}]`));
    await table.dice(...faces);
    await ben.click(sheet.locator(`.tab[data-tab=${tab}] [data-item-id] .item-name`, { hasText: item }));
    await ben.click(CONFIRM);
  }
  await use("inventory", "Scimitar", [attack]);
  await table.dice(...weapon);
  await ben.click(".chat-log [data-action=rollDamage]");
  await ben.click(CONFIRM);
  await use("features", "Sneak Attack", sneak);
  await ben.closeWindows();
}

/** Applies one of the two latest damage cards from its tray: -2 is the weapon's, and -1 Sneak Attack's. */
async function apply(place) {
  const trays = gm.locator(".chat-log damage-application");
  const tray = trays.nth((await trays.count()) + place);
  await gm.show();
  if (await tray.locator(".collapsed").count()) await gm.click(tray.locator("label").first());
  await gm.click(tray.locator(".apply-damage"));
}

test("the fight begins, with Ilsa at 5 hit points", async () => {
  const rules = ["critical-hits", "deaths-door", "lingering-injuries"].map((id) => [id, { on: true }]);
  const secret = { on: true, options: { seenBy: "owners" } };
  await table.configure({ rules: { ...Object.fromEntries(rules), "secret-death-saves": secret } });
  await gm.click(gm.token("Ilsa"), { button: "right" });
  await gm.fill(gm.frame.getByLabel("Hit points"), "5");
  await table.dice(...Array(20).fill(10));
  await gm.click("#combat [data-action=rollAll]");
  await table.dice();
  await gm.click("#combat [data-action=startCombat]");
  await ana.join();
  await ben.target("Ilsa");
  expect(await hitPoints()).toBe("5 / 44");
});

test("damage of 6 and 12 asks Ana alone for one save at DC 18", async () => {
  await stab(15, [3], [4, 4, 4]);
  await apply(-2);
  await apply(-1);
  expect([await cards(ana, "question").count(), await cards(ben, "question").count()]).toEqual([1, 0]);
  expect(await textOf(cards(ana, "question"))).toContain("DC 18");
});

test("she stays upright, and Ben sees no icon", async () => {
  await table.dice(16);
  await ana.click(".chat-log [data-card=question] [data-hr-action=roll]");
  await ana.click(CONFIRM);
  await expect.poll(() => icons(ana)).toContain("On Death’s Door");
  await ben.show();
  expect(await icons(ben)).not.toContain("On Death’s Door");
});

test("a critical hit with Sneak Attack is two failures, and she lives", async () => {
  await stab(20, [1], [1, 1, 1]);
  await apply(-2);
  await apply(-1);
  const tally = () => game.modules.get("house-rules-5e").api.deathSaveTally(game.actors.getName("Ilsa"));
  expect([await gm.evaluate(tally), await icons(gm)]).toEqual([
    { successes: 0, failures: 2 },
    expect.arrayContaining(["On Death’s Door"]),
  ]);
});

test("her turn comes, and the GM undoes the critical hit and then the fall, which leaves no button", async () => {
  while ((await textOf(gm.locator("#combat .combatant.active .name"))) !== "Ilsa")
    await gm.click("#combat [data-action=nextTurn]");
  expect(await textOf(cards(ana, "question"))).toContain("is dying");
  await gm.click(cards(gm, "fall").filter({ hasText: "critical hit" }).locator("[data-hr-action=undo]"));
  await gm.click(cards(gm, "question").first().locator("[data-hr-action=undo]"));
  expect([await hitPoints(), (await icons(gm)).filter((name) => name !== "Bloodied")]).toEqual(["5 / 44", []]);
  for (const seat of [ana, ben]) expect(await buttons(seat)).toBe(0);
  expect(await gm.locator(".chat-log [data-card=question] button:not([data-hr-action=explain])").count()).toBe(0);
});
