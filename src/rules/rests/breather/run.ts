// A creature's run of breathers.
import { isCreature, type Actor5e } from "../../../dnd5e/documents";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";

export const BREATHERS_IN_A_SHORT_REST = 6;

/** Breathers taken in a row. */
export const runFlag = new Flag("breathers", s.number());

/** Set from spending a breather's hit die until that breather is finished, as the die is spent even if it is cancelled. */
export const dieSpentFlag = new Flag("breatherDie", s.boolean());

export const runOf = (actor: Actor5e): number => runFlag.get(actor) ?? 0;

export const completesShortRest = (actor: Actor5e): boolean => runOf(actor) + 1 >= BREATHERS_IN_A_SHORT_REST;

/** Starts the count again, as strenuous activity does. */
export async function breakBreathers(actor: Actor5e | null | undefined): Promise<void> {
  if (!isCreature(actor) || !actor.isOwner || !(runOf(actor) || dieSpentFlag.get(actor))) return;
  await actor.update({ [runFlag.path]: 0, [dieSpentFlag.path]: false });
}
