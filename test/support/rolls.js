import { dice, NO_DIALOG } from "./table.js";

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
