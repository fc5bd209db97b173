import { beforeEach, expect, test } from "vitest";
import { highlighted } from "../../support/highlights.js";
import { ana, ben, gm, table } from "../../support/table.js";
import { combatant, current, fightOf, fill, next } from "./fight.js";

// They stand in columns 0, 3, 6 and 9.
const FIGHT = { Pim: 18, Snag: 15, Grub: 12, Ilsa: 7 };
const marks = (seat) => highlighted(seat, "candidates");
const hasMarker = (name) => !!combatant(name, ana).token.object.turnMarker?.visible;
const pressKey = (seat) => seat.do(seat.game.keybindings.actions.get("house-rules-5e.takeSlot").onDown());
const openHud = (seat, name) => seat.do(seat.canvas.hud.token.bind(combatant(name, seat).token.object));

beforeEach(() => table.rules("initiative-slots"));

test("an open slot marks its candidates and takes the turn marker away; players are not shown the GM's", async () => {
  await fightOf(FIGHT);
  await gm.do(combatant("Ilsa").token.update({ y: 100 }));
  expect(marks(ana)).toEqual(["0,0", "9,1"]);
  await fill("Ilsa", ana);
  expect([marks(ana), hasMarker("Ilsa")]).toEqual([[], true]);
  await next(ana);
  expect([marks(gm), marks(ana), hasMarker("Ilsa")]).toEqual([["3,0", "6,0"], [], false]);
  await table.rules({ "initiative-slots": false });
  // Ilsa has had her turn. Without slots, the highest initiative that has not acted is next.
  expect([marks(gm), current(), hasMarker("Pim")]).toEqual([[], "Pim", true]);
});

test("a token's HUD takes the slot, and offers it only to a candidate", async () => {
  await fightOf(FIGHT);
  await openHud(gm, "Snag");
  expect(gm.find('[data-entry="take-slot"]')).toBeNull();
  await openHud(ana, "Ilsa");
  await ana.click('[data-entry="take-slot"]');
  expect(current()).toBe("Ilsa");
});

test("the key takes it for the selected token, or else for one's own character", async () => {
  await fightOf({ ...FIGHT, Oren: 16 });
  await ana.select(combatant("Ilsa").token);
  await pressKey(ana);
  expect(current()).toBe("Ilsa");
  await next(ana);
  await pressKey(ana);
  expect(current()).toBe("Pim");
  await next(ana);
  await pressKey(ana);
  expect(ana.notices).toEqual(["None of your characters can take this slot."]);
});

test("a player hears Foundry's turn sound once for each slot that they could take", async () => {
  await ben.join();
  for (const { game } of [gm, ana, ben]) game._sounds = [];
  await fightOf({ Pim: 18, Ilsa: 17, Oren: 16, Snag: 3 }, { owners: { Ilsa: ben } });
  await gm.do(combatant("Snag").update({ initiative: 2 }));
  await fill("Ilsa", ben);
  await next(ben);
  expect([gm, ana, ben].map(({ game }) => game._sounds)).toEqual([[], ["yourTurn", "yourTurn"], ["yourTurn"]]);
});

test("the tracker lists a candidate once, and a folded group's heading takes the slot too", async () => {
  await fightOf({ Snag: 15, Grub: 15, Ogre: 12, Pim: 7 });
  expect(gm.all(`#combat [data-candidate="${combatant("Ogre").id}"]`)).toHaveLength(1);
  await gm.click('#combat .group-header [data-hr-action="claimFirst"]');
  expect(current()).toBe("Grub");
});
