// How people rest: by the sheet's buttons and the system's dialogs.
import { onTestFinished } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { characterClass } from "../../fixtures/items.js";
import { gm, table } from "../../support/table.js";

export const DIALOG = ".application.rest";
export const HOUR = 3600;

export const hp = (who) => gm.actor(who).system.attributes.hp.value;
export const hitDice = (who) => gm.actor(who).system.attributes.hd.value;
export const exhaustion = (who) => gm.actor(who).system.attributes.exhaustion;
export const now = () => gm.game.time.worldTime;
export const wait = (hours) => gm.do(gm.game.time.advance(hours * HOUR));
export const restCards = () => gm.game.messages.filter(({ type }) => type === "rest");

/** Opens a rest's dialog as the sheet's button does, without drawing the sheet. */
export async function beginRest(seat, who, type) {
  void seat.actor(who).initiateRest({ type });
  await table.settle();
}

export const finishRest = (seat) => seat.click(`${DIALOG} button[type="submit"]`);
export const cancelRest = (seat) => seat.click(`${DIALOG} [data-action="close"]`);
export const spendHitDie = (seat) => seat.click(`${DIALOG} [data-action="rollHitDie"]`);

/** Fills in a rest's dialog: the system's fields by name, and ours by the question. */
export async function answer(seat, answers, who) {
  const ours = who ? `[data-sleeper="${who.uuid}"]` : "";
  for (const [name, value] of Object.entries(answers)) {
    await seat.fill(`${DIALOG} [name="${name}"], ${DIALOG} ${ours} [data-question="${name}"]`, value);
  }
}

export async function rest(seat, who, type, answers = {}) {
  await beginRest(seat, who, type);
  await answer(seat, answers);
  await finishRest(seat);
}

/** As a macro does, with no dialog. */
export const quickRest = (seat, who, type, config = {}) =>
  seat.do(seat.actor(who).initiateRest({ type, dialog: false, ...config }));

/** Clicks a character's button on the newest request card. */
export async function answerRequest(seat, who) {
  await seat.click(`.chat-log [data-uuid="${who.uuid}"] [data-action="handleRequest"]`);
}

/** Picks the system's "legacy" or "modern" rules. The system reads that once, so its copy is set as a reload would. */
export async function useRules(version) {
  const copies = table.online.map((seat) => seat.dnd5e.settings ?? {});
  const setCopies = (rulesVersion) => copies.forEach((copy) => Object.assign(copy, { rulesVersion }));
  await gm.do(gm.game.settings.set("dnd5e", "rulesVersion", version));
  setCopies(version);
  onTestFinished(() => setCopies("modern"));
}

/** A level 5 fighter with 10 of 44 hit points, two hit dice spent and two levels of exhaustion. */
export async function weary(owner, items = [], changes = {}) {
  const data = fighter({ "system.attributes.hp.value": 10, ...changes });
  data.items = [characterClass("Fighter", 5, "d10", { spent: 2 }), ...items];
  const actor = await table.actor(data, { owner });
  return gm.do(actor.update({ "system.attributes.exhaustion": 2 }));
}

export const markSafe = () => gm.do(gm.canvas.scene.setFlag("house-rules-5e", "safe", true));

export const carried = (who, name) => gm.actor(who).items.getName(name)?.system.quantity;

/** The preview's lines, or its gains, for everyone or for one sleeper. */
export function preview(seat, part = ".hr-note", who = undefined) {
  const within = who ? `[data-sleeper="${who.uuid}"]` : "";
  return seat.all(`.hr-rest-plan ${within} ${part}`).map((line) => seat.text(line));
}

export const REFUSAL = '[data-card="rest-refused"]';
