import { beforeEach, expect, test } from "vitest";
import { attack, openHud } from "../rules/attacks/attacking.js";
import { combatant, fightOf, fill, next } from "../rules/initiative/fight.js";
import { ana, gm, table } from "../support/table.js";

const attacks = () => ana.api.turnRecord(combatant("Ilsa", ana).actor).attacks;
const swing = () => attack(ana, combatant("Ilsa", ana), "Longsword", [9]);
const clearChat = () => gm.do(gm.scope.ChatMessage.deleteDocuments([], { deleteAll: true }));

beforeEach(async () => {
  await table.rules("fumble-opening", "initiative-slots");
  await fightOf({ Ilsa: 15, Pim: 10 });
  await fill("Ilsa");
});

test("the attacks of a turn still count once the chat is cleared, for one more write", async () => {
  await swing();
  await swing();
  const before = table.world.writes.length;
  await clearChat();
  expect([attacks(), table.world.writes.length - before]).toEqual([2, 2]);
  await expect(ana.api.giveSlotBack(combatant("Ilsa", ana))).rejects.toThrow(/acted/);
  await swing();
  await clearChat();
  expect(attacks()).toBe(3);
  await gm.do(gm.api.setAttacksMade(combatant("Ilsa").actor, 1));
  expect(attacks()).toBe(1);
  await next();
  expect(attacks()).toBe(0);
});

test("a player who deletes an attack's card has still made that attack", async () => {
  const card = await swing();
  await ana.do(card.delete());
  expect(attacks()).toBe(1);
});

test("an open token HUD loses our buttons when the rules go off, and gains them when they go on", async () => {
  const buttons = () => gm.all("#token-hud [data-entry]").map(({ dataset }) => dataset.entry);
  await openHud(gm, combatant("Ilsa").token);
  expect(buttons()).toEqual(["reaction", "attacks"]);
  await table.rules({ "fumble-opening": false, "initiative-slots": false });
  expect(buttons()).toEqual([]);
  await table.rules("fumble-opening");
  expect(buttons()).toEqual(["reaction", "attacks"]);
});
