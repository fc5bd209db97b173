// Dropping one place, swapping, new initiative each round, and the turn timer.
import { describe, expect, onTestFinished, test } from "vitest";
import { feature } from "../../fixtures/items.js";
import { attackFromCard } from "../../support/rolls.js";
import { ana, ben, dice, gm, REAL, table } from "../../support/table.js";
import { back, combatant, current, fightOf, fill, next, order, recordTurns, row, skip, starts } from "./fight.js";

const names = (seat = gm) => seat.game.combat.turns.map(({ name }) => name);
const control = (name, action, seat = ana) => seat.find(`[data-hr-action="${action}"]`, row(name, seat));
const pick = (name, action, other, seat = ana) => seat.fill(control(name, action, seat), combatant(other).id);
const undo = () => gm.click('.chat-log [data-hr-action="undo"]');

describe("dropping one place for a round", () => {
  const OPTIONS = { onePlace: true, forRound: true, anyRound: true };
  const delaying = (options = OPTIONS, ...others) => table.rules({ "you-first": { options } }, ...others);

  test("lets the next creature go first, once, and the next round is as before", async () => {
    await delaying();
    await fightOf({ Ilsa: 20, Ogre: 15, Pim: 14.99, Oren: 5 });
    const turns = recordTurns();
    expect(ana.all("option", control("Ilsa", "yieldTo"))).toHaveLength(2);
    await pick("Ilsa", "yieldTo", "Ogre");
    expect([names(ana), current()]).toEqual([["Ogre", "Ilsa", "Pim", "Oren"], "Ogre"]);
    await next();
    expect(control("Ilsa", "yieldTo")).toBeNull();
    await expect(ana.api.letAllyGoFirst(combatant("Ilsa", ana), combatant("Pim", ana))).rejects.toThrow();
    await skip(4);
    expect(starts(turns)).toEqual(["Ogre", "Ilsa", "Pim", "Oren", "Ilsa", "Ogre"]);
    expect(combatant("Ilsa", ana).initiative).toBeCloseTo(20);
  });

  test("is undone whole", async () => {
    await delaying();
    await fightOf({ Ilsa: 20, Ogre: 15 });
    await pick("Ilsa", "yieldTo", "Ogre");
    await undo();
    expect([order(), current(), !!control("Ilsa", "yieldTo")]).toEqual([["Ilsa 20", "Ogre 15"], "Ilsa", true]);
    await skip(2);
    expect(order()).toEqual(["Ilsa 20", "Ogre 15"]);
  });

  test("to any number, with the set Common, and the rule is switched off in the next round", async () => {
    await gm.do(gm.api.configure({ sets: { common: true }, rules: { "you-first": { options: { forRound: true } } } }));
    await fightOf({ Ilsa: 20, Ogre: 15, Pim: 10 });
    await ana.do(ana.api.delayTo(combatant("Ilsa", ana), 3));
    await skip(4);
    await table.rules({ "you-first": false });
    expect([order(ana), current()]).toEqual([["Ilsa 20", "Ogre 15", "Pim 10"], "Ogre"]);
  });

  test("with slots, moves the slot for one round", async () => {
    await delaying(OPTIONS, "initiative-slots");
    await fightOf({ Ilsa: 20, Ogre: 15 });
    const turns = recordTurns();
    await pick("Ilsa", "yieldTo", "Ogre");
    await skip(3);
    expect(starts(turns)).toEqual(["Ogre", "Ilsa", "Ilsa", "Ogre"]);
  });
});

describe("swap-initiative", () => {
  const ACCEPT = '.chat-log [data-card="swap"] [data-hr-action="accept"]';

  async function fight(initiatives = { Ilsa: 20, Ogre: 15, Pim: 10, Oren: 5 }) {
    await table.rules("swap-initiative");
    await ben.join();
    await fightOf(initiatives, { owners: { Pim: ben } });
  }

  test("needs the other player's consent, passes the turn, and works once a fight", async () => {
    await fight();
    const turns = recordTurns();
    await pick("Ilsa", "swap", "Pim");
    expect([current(), ana.find(ACCEPT)]).toEqual(["Ilsa", null]);
    await ben.click(ACCEPT);
    expect([order(ana), current()]).toEqual([["Pim 20", "Ogre 15", "Ilsa 10", "Oren 5"], "Pim"]);
    await skip(4);
    expect(starts(turns)).toEqual(["Pim", "Ogre", "Ilsa", "Oren", "Pim"]);
    expect([control("Ilsa", "swap"), control("Pim", "swap", ben), control("Oren", "swap")]).toEqual([null, null, null]);
  });

  test("is undone, and can then be done again", async () => {
    await fight();
    await pick("Oren", "swap", "Ilsa");
    expect([order(), current()]).toEqual([["Oren 20", "Ogre 15", "Pim 10", "Ilsa 5"], "Oren"]);
    await undo();
    expect([order(), current(), !!control("Oren", "swap")]).toEqual([
      ["Ilsa 20", "Ogre 15", "Pim 10", "Oren 5"],
      "Ilsa",
      true,
    ]);
  });

  test("between two who are both still to come leaves the turn where it is", async () => {
    await fight({ Ogre: 20, Ilsa: 15, Oren: 5 });
    await pick("Ilsa", "swap", "Oren");
    expect([order(), current()]).toEqual([["Ogre 20", "Oren 15", "Ilsa 5"], "Ogre"]);
  });

  test("is refused once either has acted", async () => {
    await fight();
    await pick("Ilsa", "swap", "Pim");
    await attackFromCard(ana, combatant("Ilsa").token, "Longsword", [10]);
    await ben.click(ACCEPT);
    expect([names()[0], ben.notices]).toEqual(["Ilsa", [expect.stringContaining("cannot swap")]]);
  });

  test("says that it is not used while slots are on", async () => {
    await table.rules("swap-initiative");
    await gm.do(gm.api.configure({ sets: { realms: true } }));
    await gm.do(gm.api.openPicker());
    const isOn = () => ana.api.rules().find(({ id }) => id === "swap-initiative").on;
    expect([isOn(), gm.text('[data-rule="swap-initiative"] .hr-bad')]).toEqual([
      false,
      expect.stringContaining("Initiative slots"),
    ]);
    await table.rules({ "initiative-slots": false });
    expect(isOn()).toBe(true);
  });
});

// Ilsa adds 1, Pim 3 and the ogre −1. Each round is rolled when the one before it begins.
describe("reroll-initiative", () => {
  async function fight(...others) {
    await table.rules("reroll-initiative", ...others);
    const combat = await fightOf({ Ilsa: 20, Ogre: 15, Pim: 10 }, { start: false });
    dice(2, 11, 17);
    await gm.do(combat.startCombat());
  }

  test("each round has a new order, everyone has one turn in it, and going back rolls nothing", async () => {
    await fight();
    const turns = recordTurns();
    await skip(2);
    expect(order(ana)).toEqual(["Ilsa 20", "Ogre 15", "Pim 10"]);
    dice(10, 20, 1);
    await next();
    expect([order(ana), current(ana)]).toEqual([["Pim 20", "Ogre 10", "Ilsa 3"], "Pim"]);
    expect(turns.slice(-2)).toEqual(["end Pim", "start Pim"]);
    await back();
    expect([order(), current()]).toEqual([["Ilsa 20", "Ogre 15", "Pim 10"], "Pim"]);
    await skip(3);
    dice(1, 1, 1);
    await next();
    expect([order(ana), current(), gm.game.messages.filter(({ rolls }) => rolls.length)]).toEqual([
      ["Ogre 19", "Ilsa 11", "Pim 4"],
      "Ogre",
      [],
    ]);
  });

  test("a delay or a number that the GM types holds for its round only", async () => {
    await fight({ "you-first": { options: { anyRound: true, anyValue: true } } });
    await ana.do(ana.api.delayTo(combatant("Ilsa", ana), 1));
    await skip(2);
    dice(10, 20, 1);
    await next();
    expect(order()).toEqual(["Pim 20", "Ogre 10", "Ilsa 3"]);
    await gm.do(combatant("Ilsa").update({ initiative: 12 }));
    expect(order(ana)).toEqual(["Pim 20", "Ilsa 12", "Ogre 10"]);
    await skip(2);
    dice(1, 1, 1);
    await next();
    expect(order()).toEqual(["Ogre 19", "Ilsa 11", "Pim 4"]);
  });

  test("a burst of speed adds to the new roll", async () => {
    await fight({ "burst-of-speed": { options: { bonus: "5" } } });
    await ana.do(ana.api.rush(combatant("Ilsa", ana)));
    await next();
    dice(1, 1, 1);
    await next();
    expect(order()).toEqual(["Pim 20", "Ogre 10", "Ilsa 8"]);
  });

  test("with slots, the new rolls make the next round's slots", async () => {
    await table.rules("reroll-initiative", "initiative-slots");
    const combat = await fightOf({ Ilsa: 20, Ogre: 15, Pim: 10 }, { start: false });
    await gm.do(combat.startCombat());
    dice(2, 20, 1);
    await fill("Pim");
    await skip(2);
    dice(1, 1, 1);
    await next();
    expect([gm.game.combat.round, current()]).toEqual([2, "Ogre"]);
  });

  test.runIf(REAL)("does not recharge a feature that comes back on initiative", async () => {
    await fight();
    const uses = { max: "1", spent: 1, recovery: [{ period: "initiative", type: "recoverAll" }] };
    const [item] = await gm.do(
      combatant("Ilsa").actor.createEmbeddedDocuments("Item", [feature("Focus", { type: "utility" }, { uses })]),
    );
    dice(1, 1, 1);
    await skip(3);
    expect([gm.game.combat.round, item.system.uses.spent]).toEqual([2, 1]);
  });
});

describe("turn-timer", () => {
  const FLAG = "flags.house-rules-5e.turnTimer";
  const shown = (seat = ana) => seat.find('#combat [role="timer"]')?.textContent.trim();

  /** Moves the clock of the server on, as every client sees it. */
  async function wait(seconds) {
    for (const { game } of table.online) {
      const now = game.time.serverTime;
      Object.defineProperty(game.time, "serverTime", { value: now + 1000 * seconds, configurable: true });
      onTestFinished(() => delete game.time.serverTime);
    }
    await gm.do(gm.game.combat.update({ "flags.world.tick": Math.random() }));
  }

  async function pause(paused) {
    for (const { game, Hooks } of table.online) {
      game.paused = paused;
      Hooks.callAll("pauseGame", paused);
    }
    await table.settle();
  }

  async function fight(options, ...others) {
    await table.rules({ "turn-timer": { options } }, ...others);
    await fightOf({ Ogre: 25, Ilsa: 20, Pim: 10 });
    await wait(0);
  }

  test("counts down on a player's turn only, and leaves the turn alone by default", async () => {
    await fight({ seconds: 90 });
    expect([shown(), gm.foundry.utils.getProperty(gm.game.combat, FLAG)]).toEqual([undefined, undefined]);
    await next();
    expect(shown(gm)).toBe("1:30");
    await wait(85);
    expect(shown(gm)).toBe("0:05");
    await wait(10);
    expect([shown(), current()]).toEqual(["Time is up", "Ilsa"]);
  });

  test("keeps one clock when its options change in the middle of an update", async () => {
    await fight({ seconds: 90 });
    await next();
    gm.Hooks.callAll("pauseGame", false);
    gm.game.settings._receive({
      id: "house-rules-5e.overrides",
      slot: "house-rules-5e.overrides",
      json: JSON.stringify({ version: 1, rules: { "turn-timer": { on: true } } }),
    });
    await table.settle();
    expect([...gm.realm.timers.delayed].filter(({ delay }) => delay === 1000)).toHaveLength(1);
  });

  test("ends the turn once, but not while the game is paused", async () => {
    await fight({ seconds: 30, endsTurn: true });
    onTestFinished(() => table.online.forEach(({ game }) => (game.paused = false)));
    await next();
    await wait(20);
    await pause(true);
    await wait(600);
    await pause(false);
    expect([shown(gm), current()]).toEqual(["0:10", "Ilsa"]);
    await wait(11);
    expect([shown(gm), current(), ana.text(ana.card())]).toEqual([
      "0:30",
      "Pim",
      expect.stringContaining("Ilsa is out of time"),
    ]);
    await back();
    expect([shown(gm), current()]).toEqual(["0:30", "Ilsa"]);
  });

  test("with slots, starts when the slot is filled", async () => {
    await fight({ seconds: 30, endsTurn: true }, "initiative-slots");
    await next();
    await wait(100);
    expect(shown(gm)).toBeUndefined();
    await fill("Pim", ana);
    expect(shown(gm)).toBe("0:30");
    await wait(31);
    expect(current()).toBe("Ilsa");
  });
});
