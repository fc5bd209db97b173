// How people rest: by the sheet's buttons and the system's dialogs.
import { onTestFinished } from "vitest";
import { gm, table } from "../../support/table.js";

export const DIALOG = ".application.rest";
export const HOUR = 3600;

export const hp = (who) => gm.actor(who).system.attributes.hp.value;
export const hitDice = (who) => gm.actor(who).system.attributes.hd.value;
export const exhaustion = (who) => gm.actor(who).system.attributes.exhaustion;
export const now = () => gm.game.time.worldTime;
export const wait = (hours) => gm.do(gm.game.time.advance(hours * HOUR));
export const wound = (who, value = 10) => gm.do(gm.actor(who).update({ "system.attributes.hp.value": value }));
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
