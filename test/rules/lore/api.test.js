import { expect, test } from "vitest";
import { barrowWight, scholar } from "../../fixtures/lore.js";
import { ana, gm, table } from "../../support/table.js";

const NEEDS = {
  studyItem: /item/,
  draftProperties: /item/,
  tastePotion: /item/,
  readScroll: /item/,
  setMithril: /item/,
  analyze: /actor/,
  scrutinize: /actor/,
  enterInBestiary: /actor/,
  helpWithCheck: /actor/,
  addPaperCharacter: /name/,
  setSky: /day|overcast/,
};

async function expectRefusal(call, words) {
  const error = await call().catch((reason) => reason);
  expect([error?.name, error?.message]).toEqual(["Error", expect.stringMatching(words)]);
  expect(error.message).not.toMatch(/undefined|Cannot read|\[object/);
}

test("with no argument, or a name in place of a document, each function rejects in words", async () => {
  await gm.do(gm.api.configure({ sets: { sylvania: true, coromor: true } }));
  const hero = await table.place(scholar({ Fighter: 1 }), { owner: ana });
  const wight = await table.place(barrowWight(), { at: [2, 0] });
  table.world.writes.length = 0;
  for (const [name, words] of Object.entries(NEEDS))
    for (const args of [[], ["Sefa"], [null, null, null]]) await expectRefusal(() => gm.api[name](...args), words);
  await expectRefusal(() => gm.api.analyze(hero.actor, "Barrow Wight"), /token/);
  await expectRefusal(() => gm.api.scrutinize(hero.actor, wight), /skill/);
  await expectRefusal(() => gm.api.helpWithCheck(hero.actor, "Ilsa", "ath"), /actor/);
  await expectRefusal(() => gm.api.helpWithCheck(hero.actor, wight.actor, "Athletics"), /skill/);
  await expectRefusal(() => gm.api.enterInBestiary(wight.actor, { level: "high" }), /0 to 4/);
  expect(table.world.writes.filter(({ documentName }) => documentName !== "User")).toEqual([]);
});
