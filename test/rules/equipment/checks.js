import { dice, table } from "../../support/table.js";

export const ROLL_DIALOG = ".application.roll-configuration";

export async function openCheck(seat, who, skill) {
  void seat.actor(who).rollSkill({ skill });
  await table.settle();
}

/** The button that the open roll dialog has made the default. */
export const preselected = (seat) => seat.get(`${ROLL_DIALOG} button[autofocus]`).dataset.action;

/** Accepts the open roll dialog as it stands, and returns the roll. */
export async function accept(seat, ...faces) {
  dice(...faces);
  await seat.click(`${ROLL_DIALOG} button[autofocus]`);
  return seat.lastMessage.rolls[0];
}
