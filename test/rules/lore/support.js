import { dice, table } from "../../support/table.js";

/** Starts something that leads to a d20 roll, and confirms the system's dialog as it stands. */
export async function rolling(seat, start, ...faces) {
  dice(...faces);
  const [done] = await Promise.all([start(), confirmRoll(seat)]);
  return seat.do(done);
}

async function confirmRoll(seat) {
  await table.settle();
  const dialog = seat.get(".roll-configuration");
  await seat.click(seat.find("button[autofocus]", dialog) ?? '[data-action="normal"]', dialog);
}

/** Clicks something that leads to a d20 roll. */
export const clickAndRoll = (seat, selector, within, ...faces) =>
  rolling(seat, () => seat.get(selector, within).click(), ...faces);

/** All the markup on a user's screen, without the random ids, which may spell anything. */
export const screenOf = (seat) => seat.document.body.outerHTML.replaceAll(/="[^"]*"/g, withoutIds);

const withoutIds = (attribute) => attribute.replaceAll(/(?<![A-Za-z\d])[A-Za-z\d]{16}(?![A-Za-z\d])/g, "");

export const findings = (seat) => seat.text('[data-card="findings"]');

export const UNDO = '.chat-log [data-hr-action="undo"]';

/** Clicks Undo on the newest card that has it. */
export const undo = (seat) => seat.click(UNDO);
