import { dice, gm, NO_DIALOG } from "./table.js";

/** Damage rolls as the system's damage tray splits them: `{ type: total }`. */
export function damageByType(seat, rolls) {
  return Object.fromEntries(seat.dnd5e.dice.aggregateDamageRolls(rolls).map((roll) => [roll.options.type, roll.total]));
}

/** Rolls an item's damage or healing with the given faces, and returns what the posted card holds, by type. */
export async function rollDamage(seat, who, itemName, faces, config = {}) {
  dice(...faces);
  const [roll] = await seat.do(seat.activity(who, itemName).rollDamage(config, { ...NO_DIALOG }));
  return damageByType(seat, roll.parent.rolls);
}

/** Uses an item and rolls its attack from the card. Returns the two messages, as the seat has them. */
export async function attackFromCard(seat, who, itemName, faces, config = {}) {
  const activity = seat.activity(who, itemName, "attack");
  const { message: usage } = await seat.do(activity.use({ subsequentActions: false }, { ...NO_DIALOG }));
  dice(...faces);
  const [roll] = await seat.do(
    activity.rollAttack({ ...config, event: { target: seat.card(usage) } }, { ...NO_DIALOG }),
  );
  return { usage, attack: roll.parent };
}

/** Clicks a card's Damage button and takes the dialog's default. Returns the damage message. */
export async function damageFromCard(seat, usage, faces) {
  dice(...faces);
  await seat.click('[data-action="rollDamage"]', seat.card(usage));
  await seat.click(".roll-configuration button[autofocus]");
  return seat.game.messages.contents.findLast((message) => message.rolls.length);
}

/** Applies a damage message as the GM's tray does. */
export async function applyDamage(message, who, options = {}) {
  const originatingMessage = gm.own(message);
  const damages = Object.entries(damageByType(gm, originatingMessage.rolls)).map(([type, value]) => ({ type, value }));
  await gm.do(gm.actor(who).applyDamage(damages, { multiplier: 1, originatingMessage, ...options }));
}
