import { describe, expect, test } from "vitest";
import { ana, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import { combatant, current, fightOf, next, openSlot, order, recordTurns, skip, starts } from "./fight.js";

const UNDO = '[data-hr-action="undo"]';
const lastTold = () =>
  gm.game.messages.contents.findLast((message) => message.getFlag("house-rules-5e", "consequence"));
const undo = (seat, card) => seat.do(seat.api.undo(seat.own(card)));

describe("undoing You first", () => {
  async function drop(...rules) {
    await table.rules("you-first", ...rules);
    const combat = await fightOf({ Pim: 18, Snag: 15, Ilsa: 12, Ogre: 3 });
    await ana.do(ana.api.letAllyGoFirst(combatant("Pim", ana), combatant("Ilsa", ana)));
    return { combat, card: lastTold() };
  }

  test("the player's own Undo gives back the initiative and the turn", async () => {
    const { card } = await drop();
    await ana.click(UNDO, ana.card(card));
    expect([order(ana), current(ana)]).toEqual([["Pim 18", "Snag 15", "Ilsa 12", "Ogre 3"], "Pim"]);
    await ana.do(ana.api.letAllyGoFirst(combatant("Pim", ana), combatant("Ilsa", ana)));
    expect([order(ana), current(ana)]).toEqual([["Snag 15", "Ilsa 12", "Pim 11", "Ogre 3"], "Snag"]);
  });

  test("with slots it opens their slot again", async () => {
    await table.rules({ "initiative-slots": { options: { monstersKeepOrder: true } } });
    const { card } = await drop();
    expect(current()).toBe("Snag");
    await undo(ana, card);
    expect(openSlot(ana)).toBe("Players’ slot 18 is open");
  });

  test("once the goblin has attacked only the GM can, and nobody gains or loses a turn", async () => {
    const { combat, card } = await drop();
    dice(10);
    await gm.do(gm.activity(combatant("Snag"), "Scimitar").rollAttack({}, { ...NO_DIALOG }));
    await expect(undo(ana, card)).rejects.toThrow();
    await undo(gm, card);
    const turns = recordTurns();
    await skip(4);
    expect([combat.round, starts(turns)]).toEqual([2, ["Pim", "Ilsa", "Ogre", "Pim"]]);
  });

  test("it says why it cannot, after the GM has typed another initiative or the fight has ended", async () => {
    const { combat, card } = await drop();
    await gm.do(combatant("Pim").update({ initiative: 5 }));
    await expect(undo(gm, card)).rejects.toThrow("Pim");
    await gm.do(combat.delete());
    await expect(undo(gm, card)).rejects.toThrow("fight is over");
  });
});

describe("undoing a rush", () => {
  async function rush() {
    await table.rules("burst-of-speed");
    const combat = await fightOf({ Snag: 14, Pim: 11, Ogre: 3 });
    await next();
    await ana.do(ana.api.rush(combatant("Pim", ana)));
    return { combat, card: lastTold() };
  }

  test("the player's own Undo gives the turn back", async () => {
    const { card } = await rush();
    await ana.click(UNDO, ana.card(card));
    expect(current()).toBe("Pim");
    await skip(2);
    expect(order(ana)).toEqual(["Snag 14", "Pim 11", "Ogre 3"]);
  });

  test.each([false, true])("so it does when the rush began a new round (slots: %s)", async (slots) => {
    await table.rules("burst-of-speed", { "initiative-slots": slots });
    const combat = await fightOf({ Snag: 14, Pim: 11 });
    await next();
    await ana.do(ana.api.rush(combatant("Pim", ana)));
    await undo(ana, lastTold());
    expect([combat.round, current(ana), order(ana)]).toEqual([1, "Pim", ["Snag 14", "Pim 11"]]);
  });

  test("in round 3 only the GM can: the penalties go, and the round is played out", async () => {
    const { combat, card } = await rush();
    await skip(4);
    await expect(undo(ana, card)).rejects.toThrow();
    await undo(gm, card);
    expect([current(ana), combatant("Pim").initiative, combatant("Pim").actor.statuses.has("hrWinded")]).toEqual([
      "Pim",
      11,
      false,
    ]);
    const turns = recordTurns();
    await skip(3);
    expect([combat.round, starts(turns)]).toEqual([4, ["Snag", "Ogre", "Snag"]]);
  });

  test("Previous Turn marks its card as undone", async () => {
    const { combat, card } = await rush();
    await gm.do(combat.previousTurn());
    expect([ana.find(UNDO, ana.card(card)), ana.text('[data-badge="undone"]', ana.card(card))]).toEqual([
      null,
      "Undone",
    ]);
  });
});
