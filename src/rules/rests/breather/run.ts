// A creature's run of breathers.
import { isCreature, type Actor5e } from "../../../dnd5e/documents";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import * as s from "../../../foundry/schema";
import { Counter } from "../../../game/creatures/counter";
import { options } from "./options";

/** Breathers taken in a row. */
const runFlag = new Flag("breathers", s.number());

/** The hit dice spent in a breather that is not finished, as they are spent even if it is cancelled. True is one. */
const diceFlag = new Flag("breatherDie", s.either(s.boolean(), s.integer()));

/** The world time at which the run was last added to. */
const timeFlag = new Flag("breatherTime", s.number());

function hasLapsed(time: number): boolean {
  const { minutes, minutesBetween } = options();
  const passed = (game.time.worldTime - time) / 60;
  // With no GM online to move it, the clock stays at the breather's start.
  return passed > minutesBetween || passed < -minutes - minutesBetween;
}

const counterOf = (flag: Flag<number | boolean>): Counter<number> =>
  new Counter({
    read: (actor) => ({ count: Number(flag.get(actor) ?? 0), period: timeFlag.get(actor) ?? game.time.worldTime }),
    changes: ({ count, period }) => ({ [flag.path]: count, [timeFlag.path]: period }),
    isOver: hasLapsed,
  });

const breathers = counterOf(runFlag);
const hitDice = counterOf(diceFlag);

export const runOf = (actor: Actor5e): number => breathers.get(actor);

export const diceSpent = (actor: Actor5e): number => hitDice.get(actor);

export const completesShortRest = (actor: Actor5e): boolean => runOf(actor) + 1 >= options().count;

export const hasSpentDice = (actor: Actor5e): boolean =>
  !completesShortRest(actor) && diceSpent(actor) >= options().hitDice;

export const hasRun = (actor: Actor5e): boolean => !!(runFlag.get(actor) || diceFlag.get(actor));

/** The changes that store a run as it stands at a world time. */
export const storingRun = (run: number, dice = 0, time = game.time.worldTime): Changes => ({
  ...breathers.changes(run, time),
  ...hitDice.changes(dice, time),
});

/** Starts the count again, as strenuous activity does. */
export async function breakRun(actor: Actor5e | null | undefined): Promise<void> {
  if (isCreature(actor) && actor.isOwner && hasRun(actor)) await actor.update(storingRun(0));
}
