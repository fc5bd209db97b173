// Playing rules that react to blows, results, counters and choices.
import { attributes } from "../data-rules/support.js";
import { applyDamage, attackFromCard, damageFromCard } from "../support/rolls.js";
import { dice, gm, NO_DIALOG } from "../support/table.js";

export const is = (k, v = true) => ({ k, v });
export const has = (k, v) => ({ k, o: "has", v });
export const atLeast = (k, v) => ({ k, o: "gte", v });
export const atMost = (k, v) => ({ k, o: "lte", v });

export const hp = (who) => attributes(who).hp.value;
export const counter = (who, id) => gm.api.counter(who && gm.actor(who), id);
export const requests = (seat = gm) => seat.all('.chat-log [data-card="question"]').map((card) => seat.text(card));
export const passTime = (minutes) => gm.do(gm.game.time.advance(minutes * 60));
export const rest = (seat, who, type) => seat.do(seat.actor(who)[`${type}Rest`]({ dialog: false }));

/** Attacks, rolls the damage and has the GM apply it. `faces` are the d20, then the damage dice, then any that a rule rolls. */
export async function strike(seat, who, weapon, victim, [d20, ...faces]) {
  await seat.target(victim);
  const { usage, attack } = await attackFromCard(seat, who, weapon, [d20]);
  const damage = await damageFromCard(seat, usage, faces);
  await applyDamage(damage, victim);
  return { usage, attack, damage };
}

/** Rolls an item's damage or healing by itself, such as a rider, and has the GM apply it. */
export async function applyRoll(seat, who, item, victim, ...faces) {
  dice(...faces);
  const [roll] = await seat.do(seat.activity(who, item).rollDamage({}, { ...NO_DIALOG }));
  await applyDamage(roll.parent, victim);
}

export async function savingThrow(seat, who, config, ...faces) {
  dice(...faces);
  return (await seat.do(seat.actor(who).rollSavingThrow(config, { ...NO_DIALOG })))?.[0];
}

export async function deathSave(seat, who, ...faces) {
  dice(...faces);
  return (await seat.do(seat.actor(who).rollDeathSave({}, { ...NO_DIALOG })))?.[0];
}

export async function hitDie(seat, who, ...faces) {
  dice(...faces);
  return (await seat.do(seat.actor(who).rollHitDie()))?.[0];
}

/** Answers the dialog that a rule's button has opened. */
export async function choose(seat, value, ...faces) {
  dice(...faces);
  await seat.fill('dialog [name="choice"]', value);
  await seat.click('dialog [data-action="ok"]');
}

/** Presses a rule's button on a roll's card, and returns the roll that the card then has. */
export async function pressOnCard(seat, message, rule, ...faces) {
  dice(...faces);
  await seat.click(`[data-hr-action="world.${rule}"]`, seat.card(message));
  return seat.own(message).rolls[0];
}

/** Returns whether the GM's list of targets shows an attack as a hit. */
export const showsHit = (message) => gm.get(".target", gm.card(message)).classList.contains("hit");
