import { expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { ana, gm, table } from "../support/table.js";

const ids = (seat, selector) => seat.all(selector).map(({ dataset }) => dataset.entry);
const inRow = (seat = ana) => ids(seat, ".hr-sheet-bar > [data-entry]");
const inMenu = () => ids(ana, ".hr-bar-menu [data-entry]");

async function openSheet() {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  const hero = await table.actor(fighter(), { owner: ana });
  await ana.openSheet(hero);
  return hero;
}

test("the bar is one short row, and the rest work from its menu", async () => {
  await openSheet();
  expect(inRow().length).toBeLessThanOrEqual(5);
  expect(inMenu()).toContain("bestiary");
  expect(inRow().filter((id) => inMenu().includes(id))).toEqual([]);
  await ana.click(".hr-sheet-bar summary");
  await ana.click('.hr-bar-menu [data-entry="bestiary"]');
  expect([ana.all(".application.house-rules").length, ana.get(".hr-sheet-bar details").open]).toEqual([1, false]);
});

test("a player pins and hides entries, for themselves alone and for good", async () => {
  const hero = await openSheet();
  const usual = inRow();
  await ana.click(".hr-sheet-bar summary");
  await ana.click('[data-pin="bestiary"]');
  await ana.click(`[data-pin="${usual[0]}"]`);
  expect(ana.get(".hr-sheet-bar details").open).toBe(true);
  await ana.leave();
  await ana.join();
  await ana.openSheet(hero);
  await gm.openSheet(hero);
  expect([inRow().includes("bestiary"), inMenu().includes(usual[0])]).toEqual([true, true]);
  expect(inRow(gm)).not.toContain("bestiary");
  await ana.click('[data-hr-action="unpinAll"]');
  expect(inRow()).toEqual(usual);
});
