import { fighter } from "../../fixtures/creatures.js";
import { ana, dice, gm, NO_DIALOG, table } from "../../support/table.js";

const SHOWN = ["dead", "hrDeathsDoor", "stable", "unconscious"];

/** Ilsa with 5 of her 44 hit points and +2 on Constitution saves, as Ana's token. */
export const frailHero = (changes) =>
  table.place(fighter({ "system.attributes.hp.value": 5, ...changes }), { owner: ana });

export const hurt = (who, amount, options, seat = gm) =>
  seat.do(
    seat.actor(who).applyDamage([{ value: Math.abs(amount), type: amount < 0 ? "healing" : "slashing" }], options),
  );

export const marks = (who, seat = gm) => SHOWN.filter((id) => seat.actor(who).statuses.has(id));

export function sheetTally(who, seat = gm) {
  const { success, failure } = seat.actor(who).system.attributes.death;
  return [success, failure];
}

export function deathSave(seat, who, ...faces) {
  dice(...faces);
  return seat.do(seat.actor(who).rollDeathSave({}, { ...NO_DIALOG }));
}

export const card = (kind) => `.chat-log [data-card="${kind}"]`;

export const ROLL = `${card("question")} [data-hr-action="roll"]`;

/** Clicks a roll button, and confirms the system's dialog if one opens. */
export async function answer(seat, face, button = ROLL, within) {
  dice(face);
  await seat.click(button, within);
  const normal = seat.find('.roll-configuration [data-action="normal"]');
  if (normal) await seat.click(normal);
}

export async function typeAnswer(total, seat = gm) {
  await seat.fill(`${card("question")} input`, String(total));
  await seat.click(`${card("question")} [data-hr-action="type"]`);
}

/** Rolls an item's damage or healing, and applies the card to a creature as the tray does. */
export async function applyRoll(from, itemName, to, faces, config = {}) {
  dice(...faces);
  const [roll] = await gm.do(gm.activity(from, itemName).rollDamage(config, { ...NO_DIALOG }));
  const damages = [{ value: roll.total, type: roll.options.type }];
  await gm.do(gm.actor(to).applyDamage(damages, { originatingMessage: roll.parent }));
}

/** All that a player's client draws, without the ids and times that differ from one run to the next. */
export function screenOf(seat) {
  return seat.document.body.innerHTML
    .replace(/<time.*?<\/time>/gs, "")
    .replace(/(?<![a-zA-Z0-9])[a-zA-Z0-9]{16}(?![a-zA-Z0-9])/g, "ID")
    .replace(/z-index: \d+/g, "");
}

export const use = (seat, who, itemName) => seat.do(seat.activity(who, itemName).use({}, { ...NO_DIALOG }));

export const hitPoints = (who) => gm.actor(who).system.attributes.hp.value;

/** Types into the hit points of a creature's sheet. */
export async function typeHitPoints(seat, who, text) {
  await seat.fill('input[name="system.attributes.hp.value"]', text, await seat.openSheet(who));
}
