// How the sweep's player uses what is on their sheet: through the system's dialogs, taking what they suggest.
import { onTestFinished } from "vitest";
import { isModulesCall } from "../strain/errors.js";
import { ana, gm, table } from "../support/table.js";

export const action = (name) => `[data-hr-action="${name}"]`;
export const cards = (kind, seat = gm) => seat.all(`.chat-log [data-card="${kind}"]`);

export function replace(holder, key, value) {
  const original = holder[key];
  holder[key] = value;
  onTestFinished(() => (holder[key] = original));
  return original;
}

/** Sets the next faces, in place of any that are left over. */
export const faces = (...list) => void table.dice.queue.splice(0, Infinity, ...list);

export const everyDie = (face) => faces(...Array(80).fill(face));

/** The warnings and errors that a client shows from here on, apart by who raised them. */
export function watchNotices({ ui, scope }) {
  const shown = { module: [], system: [] };
  scope.Error.stackTraceLimit = 30;
  const notify = replace(ui.notifications, "notify", function (text, type, ...rest) {
    if (type !== "info") shown[isModulesCall(new scope.Error().stack) ? "module" : "system"].push(String(text));
    return notify.call(this, text, type, ...rest);
  });
  return shown;
}

/** Confirms each dialog that opens. The stand-in has no canvas on which to draw an area. */
export async function confirmDialogs(seat = ana) {
  for (let count = 0; count < 4; count++) {
    await table.settle();
    const dialog = seat.find(".activity-choice, .activity-usage, .roll-configuration");
    if (!dialog) return;
    const area = seat.find('[name="create.measuredTemplate"]', dialog);
    if (area?.checked) await seat.fill(area, false);
    const choices = [
      '[data-action="use"]',
      'li:first-child [data-action="choose"]',
      "button[autofocus]",
      'button[type="submit"]',
    ];
    choices
      .map((selector) => seat.find(selector, dialog))
      .find(Boolean)
      .click();
  }
}

/** Starts something, confirms its dialogs, and returns the messages that it posted. */
export async function posted(start, seat = ana) {
  const before = seat.game.messages.size;
  Promise.resolve(start()).catch((error) => table.carriedErrors.push(error));
  await confirmDialogs(seat);
  faces();
  return seat.game.messages.contents.slice(before);
}

export const use = (activity, seat = ana) => posted(() => activity.use(), seat);

export const press = (name, message, seat = ana) =>
  posted(() => seat.get(`[data-action="${name}"]`, seat.card(message)).click(), seat);

export const isRoll = (type) => (message) => message.flags.dnd5e?.roll?.type === type;

/** As the tray on a card does it. */
export const hurt = (who, value, type = "force") =>
  gm.do(gm.actor(who).applyDamage([{ value, type }], { ignore: true, isDelta: true }));

export function applyEffect(effect, who) {
  const data = { ...effect.toObject(), disabled: false, transfer: false, origin: effect.uuid };
  return gm.do(gm.actor(who).createEmbeddedDocuments("ActiveEffect", [data]));
}

/** The GM answers the newest open question. */
export async function typeTotal(total) {
  await gm.fill('.chat-log [data-card="question"] input', String(total));
  await gm.click(`.chat-log [data-card="question"] ${action("type")}`);
}

export const openQuestions = () =>
  gm.all(`.chat-log [data-card="question"]:has(${action("type")})`).map((card) => gm.text(card));

/** Gives back the slots and uses that have run out. */
export async function refill(who) {
  const actor = gm.actor(who);
  const empty = Object.entries(actor.system.spells).filter(([, { value, max }]) => max && !value);
  const spent = actor.items.filter(({ system }) => system.uses?.spent && system.uses.value < 5);
  if (empty.length)
    await actor.update(Object.fromEntries(empty.map(([key, { max }]) => [`system.spells.${key}.value`, max])));
  if (spent.length)
    await actor.updateEmbeddedDocuments(
      "Item",
      spent.map(({ id }) => ({ _id: id, "system.uses.spent": 0 })),
    );
  await table.settle();
}
