// Where Foundry's turn events are not known for certain, the rules must come out the same whichever way it is.
import { beforeEach, describe, expect, test } from "vitest";
import { QUIRKS } from "../../stand-in/server/world.mjs";
import { ana, gm, table } from "../../support/table.js";
import { combatant, current, fightOf, fill, next, openSlot, recordTurns } from "./fight.js";

const FIGHT = { Ilsa: 18, Ogre: 15, Pim: 7, Snag: 3 };

describe.each([
  ["as the sources have it", {}],
  ["with every quirk", Object.fromEntries(QUIRKS.map((name) => [name, true]))],
])("initiative-slots, %s", (name, quirks) => {
  beforeEach(async () => {
    table.world.setQuirks(quirks);
    await table.rules("initiative-slots");
  });

  /** Plays round 1 as Pim, Snag, Ilsa and Ogre, up to the Ogre's turn. */
  async function firstRound() {
    const combat = await fightOf(FIGHT);
    await fill("Pim", ana);
    await next(ana);
    await fill("Snag");
    await next();
    await next(ana);
    expect(current(ana)).toBe("Ogre");
    return combat;
  }

  test("the right turn ends when the order changes in the same update", async () => {
    const turns = recordTurns();
    await firstRound();
    await next();
    await fill("Ilsa", ana);
    const whole = ["Pim", "Snag", "Ilsa", "Ogre"].flatMap((who) => [`start ${who}`, `end ${who}`]);
    expect(turns).toEqual([...whole, "start Ilsa"]);
    expect([current(), current(ana)]).toEqual(["Ilsa", "Ilsa"]);
  });

  test("deleting the last of a round in its turn opens the next round's first slot to either player", async () => {
    const combat = await firstRound();
    const turns = recordTurns();
    await gm.do(combatant("Ogre").delete());
    expect(turns).toEqual([]);
    expect(openSlot(ana)).not.toBeNull();
    await fill("Pim", ana);
    expect([turns, combat.round, current(ana)]).toEqual([["start Pim"], 2, "Pim"]);
  });

  test("Next Round starts no turn for those passed over", async () => {
    const combat = await fightOf(FIGHT);
    await fill("Pim", ana);
    const turns = recordTurns();
    await gm.do(combat.nextRound());
    await fill("Ilsa", ana);
    expect(turns).toEqual(["end Pim", "start Ilsa"]);
  });

  test("switching the rule off raises no turn event", async () => {
    await fightOf(FIGHT);
    await fill("Pim", ana);
    const turns = recordTurns();
    await table.rules({ "initiative-slots": false });
    expect([turns, current(), current(ana)]).toEqual([[], "Pim", "Pim"]);
  });

  test("switched off while a slot is open, the turn that had ended does not come back", async () => {
    await fightOf(FIGHT);
    await fill("Pim", ana);
    await next(ana);
    expect(openSlot()).not.toBeNull();
    const turns = recordTurns();
    await table.rules({ "initiative-slots": false });
    expect([turns, current(), current(ana)]).toEqual([["end Pim", "start Ilsa"], "Ilsa", "Ilsa"]);
  });

  test("a player cannot end another's turn, though Foundry would let them", async () => {
    await firstRound();
    await next(ana);
    expect([current(), openSlot(), ana.notices.length]).toEqual(["Ogre", null, 1]);
  });
});
