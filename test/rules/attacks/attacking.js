import { dice, gm, NO_DIALOG, table } from "../../support/table.js";

export const DIALOG = ".roll-configuration";

/** Attacks without the dialog, and returns the attack's card. */
export async function attack(seat, who, weapon, faces, config = {}, message = {}) {
  dice(...faces);
  const [roll] = await seat.do(seat.activity(who, weapon).rollAttack(config, { ...NO_DIALOG }, message));
  return roll.parent;
}

export async function openAttack(seat, who, weapon, config = {}) {
  seat.activity(who, weapon).rollAttack(config);
  await table.settle();
}

export const suggested = (seat) => seat.get(`${DIALOG} [autofocus]`).dataset.action;

export const reasonsInDialog = (seat) =>
  seat.all(`${DIALOG} .hr-note`).map((note) => note.lastChild.textContent.trim());

/** Clicks a button of the open roll dialog: the suggested one, unless another is named. */
export async function confirm(seat, faces, action = suggested(seat)) {
  dice(...faces);
  await seat.click(`${DIALOG} button[data-action="${action}"]`);
}

/** Clicks a button that opens a roll dialog, and accepts what it suggests. */
export async function rollFrom(seat, button, faces) {
  await seat.click(button);
  await confirm(seat, faces);
}

export const setStatus = (who, id, active = true) => gm.do(gm.actor(who).toggleStatusEffect(id, { active }));

export const move = (token, [column, row], more) => gm.do(token.update({ x: column * 100, y: row * 100, ...more }));

/** A wall along the left side of a column. */
export const wallAt = (column, senses) =>
  gm.do(gm.canvas.scene.createEmbeddedDocuments("Wall", [{ c: [column * 100, 0, column * 100, 2000], ...senses }]));

export const setGrid = (grid) => gm.do(gm.canvas.scene.update({ grid }));

export const openHud = (seat, token) => seat.do(seat.canvas.hud.token.bind(seat.own(token).object));
