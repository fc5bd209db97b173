import { isCreature, type Actor5e } from "../../../dnd5e/documents";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import * as s from "../../../foundry/schema";
import { Counter } from "../../../game/creatures/counter";
import { hasLapsed, options } from "./options";

const runFlag = new Flag("breathers", s.number());

/** The hit dice spent in an unfinished breather, which stay spent if it is cancelled. `true` counts as one. */
const diceFlag = new Flag("breatherDie", s.either(s.boolean(), s.integer()));

/** The world time of the last change to the count. */
const timeFlag = new Flag("breatherTime", s.number());

const counterOf = (flag: Flag<number | boolean>): Counter<number> =>
  new Counter({
    read: (actor) => ({ count: Number(flag.get(actor) ?? 0), period: timeFlag.get(actor) ?? game.time.worldTime }),
    changes: ({ count, period }) => ({ [flag.path]: count, [timeFlag.path]: period }),
    isOver: (time) => hasLapsed((game.time.worldTime - time) / 60, options()),
  });

const breathers = counterOf(runFlag);
const hitDice = counterOf(diceFlag);

export const runOf = (actor: Actor5e): number => breathers.get(actor);

export const diceSpent = (actor: Actor5e): number => hitDice.get(actor);

export const completesShortRest = (actor: Actor5e): boolean => runOf(actor) + 1 >= options().count;

export const hasSpentDice = (actor: Actor5e): boolean =>
  !completesShortRest(actor) && diceSpent(actor) >= options().hitDice;

export const hasRun = (actor: Actor5e): boolean => !!(runFlag.get(actor) || diceFlag.get(actor));

export const runChanges = (run: number, dice = 0, time = game.time.worldTime): Changes => ({
  ...breathers.changes(run, time),
  ...hitDice.changes(dice, time),
});

export async function breakRun(actor: Actor5e | null | undefined): Promise<void> {
  if (isCreature(actor) && actor.isOwner && hasRun(actor)) await actor.update(runChanges(0));
}
