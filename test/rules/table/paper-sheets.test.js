import { beforeEach, describe, expect, test } from "vitest";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";

const ADD = '[data-hr-action="addPaper"]';

async function addOnDesk(fields) {
  for (const [field, value] of Object.entries(fields)) await gm.fill(`[data-field="${field}"]`, value);
  await gm.click(ADD);
  return gm.game.actors.contents.at(-1);
}

const addWren = () => addOnDesk({ name: "<b>Wren</b>", player: ana.id, hp: "21", ac: "14" });

describe("paper-sheets", () => {
  beforeEach(async () => {
    await table.rules("paper-sheets");
    await gm.do(gm.api.openDesk());
  });

  test("a name, hit points and AC make a character, whose hit points the desk keeps", async () => {
    const wren = await addWren();
    await gm.fill('[data-cell="hp"]', "9");
    const { hp, ac } = ana.actor(wren).system.attributes;
    expect([hp.value, hp.max, ac.value, ana.actor(wren).isOwner]).toEqual([9, 21, 14, true]);
    expect(gm.text(".hr-paper-desk [data-actor] span")).toBe("<b>Wren</b>");
  });

  test("an incomplete one is refused and what was typed stays; a player cannot add one", async () => {
    expect(await addOnDesk({ name: "Wren", hp: "0", ac: "12" })).toBeUndefined();
    await gm.do(gm.game.time.advance(6));
    expect([gm.notices.length, gm.get('[data-field="name"]').value]).toEqual([1, "Wren"]);
    await expect(ana.api.addPaperCharacter({ name: "Wren", hp: 5, ac: 10 })).rejects.toThrow("GM");
  });

  test("the GM asks for the copy, and only its player hears", async () => {
    await ben.join();
    await addWren();
    await gm.click('[data-hr-action="askForCopy"]');
    expect(ana.text('[data-card="announcement"]')).toContain("your copy of <b>Wren</b>’s sheet");
    expect(ben.find('[data-card="announcement"]')).toBeNull();
  });

  test("the GM types the total that a paper character rolled, which no player can", async () => {
    await table.rules("deaths-door");
    const wren = await addWren();
    await gm.do(wren.applyDamage([{ value: 25, type: "slashing" }]));
    expect(ana.find('[data-card="question"] input')).toBeNull();
    await gm.fill("[data-question] input", "25");
    await gm.click('[data-hr-action="typeQuestion"]');
    expect(wren.statuses.has("hrDeathsDoor")).toBe(true);
  });

  test("a roll from the empty sheet says so, until the GM takes the mark off", async () => {
    const wren = await addWren();
    const roll = () => ana.do(ana.actor(wren).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    dice(5, 5);
    await roll();
    expect(ana.notes()).toEqual([expect.stringContaining("on paper")]);
    await gm.click('[data-entry="onPaper"]', await gm.openSheet(wren));
    await roll();
    expect(ana.notes()).toEqual([]);
  });
});
