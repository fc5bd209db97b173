import fc from "fast-check";
import { expect, test } from "vitest";
import { ana, combatantData, gm, table } from "../../support/table.js";
import { placeNamed, recordTurns } from "./fight.js";

const NAMES = ["Ilsa", "Pim", "Oren", "Ogre", "Snag", "Grub", "Nib"];
const PLAYERS = NAMES.slice(0, 3);

// Few values, so that ties are common.
const initiative = fc.integer({ min: 1, max: 5 });
const action = fc.record({
  kind: fc.constantFrom(...Array(9).fill("on"), "die", "remove", "arrive", "back", "giveBack"),
  pick: fc.nat(20),
  initiative,
});

const sideOf = (name) => (PLAYERS.includes(name) ? "players" : "gm");
const isOpen = () => !!gm.find(".hr-slots-open");

/** Plays one fight while keeping its own account of who has acted in which round. */
async function playFight(tokens, turns, initiatives, actions) {
  turns.length = 0;
  const combat = await table.fight(initiatives.map((value, index) => [tokens[index], value]));
  const bench = tokens.slice(initiatives.length);
  const able = () => combat.combatants.filter(({ isDefeated }) => !isDefeated);
  const present = (name) => combat.combatants.some((combatant) => combatant.name === name);
  let history = [];
  let unended = null;

  /** Checks the turn events since the last action. In forward play they alternate: one start, then its end. */
  function account() {
    for (const [edge, name] of turns.splice(0).map((event) => event.split(" "))) {
      if (edge === "end") {
        if (unended !== "unknown") expect(name).toBe(unended);
        unended = null;
        continue;
      }
      // The system tells of no turn end for the defeated or the removed.
      if (unended && unended !== "unknown") expect(able().map((other) => other.name)).not.toContain(unended);
      const actedIn = (round) => history.filter((turn) => turn.round === round).map((turn) => turn.name);
      expect(actedIn(combat.round)).not.toContain(name);
      if (history.length && history.at(-1).round < combat.round) {
        expect(actedIn(combat.round - 1)).toEqual(
          expect.arrayContaining(
            able()
              .filter((c) => !excused.has(c.name))
              .map((c) => c.name),
          ),
        );
      }
      expect([combat.combatant.name, ana.game.combat.combatant.name]).toEqual([name, name]);
      expect(gm.get('.hr-slot[data-state="now"]').dataset.side).toBe(sideOf(name));
      history.push({ round: combat.round, name });
      unended = name;
    }
  }

  /** Arrivals after a round's last turn was given back, or gone back over, owe that round nothing. */
  const excused = new Set();

  function forget() {
    const stop = history.findLastIndex(({ round, name }) => round === combat.round && name === combat.combatant?.name);
    history = combat.started ? history.slice(0, stop + 1) : [];
    unended = "unknown";
  }

  account();
  for (const { kind, pick, initiative: value } of actions) {
    const victim = able().length > 1 && able()[pick % able().length];
    const buttons = gm.all("#combat [data-candidate]");
    if (kind === "die" && victim) await gm.do(victim.update({ defeated: true }));
    else if (kind === "remove" && victim) await gm.do(victim.delete());
    else if (kind === "arrive" && bench.length) {
      if (unended === "unknown") excused.add(bench[0].name);
      await gm.do(combat.createEmbeddedDocuments("Combatant", [combatantData(bench.shift(), value)]));
    } else if (kind === "back" && combat.started && history.every(({ name }) => present(name))) {
      await gm.do(combat.previousTurn());
      forget();
    } else if (
      kind === "giveBack" &&
      gm.find('[data-hr-action="giveBack"]') &&
      history.every(({ name }) => present(name))
    ) {
      await gm.click('[data-hr-action="giveBack"]');
      forget();
      for (const { name } of able())
        if (!history.some((turn) => turn.round === combat.round && turn.name === name)) excused.add(name);
    } else if (isOpen()) {
      const chosen = combat.combatants.get(buttons[pick % buttons.length].dataset.candidate);
      const seat = sideOf(chosen.name) === "players" ? ana : gm;
      await seat.do(seat.api.fillSlot(seat.own(chosen)));
    } else await gm.do(combat.started ? combat.nextTurn() : combat.startCombat());
    account();
  }
  await gm.do(combat.delete());
  return history.at(-1)?.round ?? 0;
}

test("initiative-slots: in random fights everyone able acts once a round, in a slot of their side", async () => {
  await table.rules("initiative-slots");
  const tokens = [];
  for (const name of ["Ilsa", "Ogre", "Pim", "Snag", "Grub", "Oren", "Nib"]) tokens.push(await placeNamed(name));
  const turns = recordTurns();
  const rounds = [];
  const fights = fc.asyncProperty(
    fc.array(initiative, { minLength: 2, maxLength: 6 }),
    fc.array(action, { minLength: 30, maxLength: 30 }),
    async (initiatives, actions) => void rounds.push(await playFight(tokens, turns, initiatives, actions)),
  );
  await fc.assert(fights, { seed: 5, numRuns: Number(process.env.FIGHTS ?? 8), endOnFailure: true });
  expect(Math.max(...rounds)).toBeGreaterThan(2);
  expect(gm.notices).toEqual([]);
});
