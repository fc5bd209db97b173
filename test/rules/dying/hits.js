// A rogue's hits, each as the two damage cards that a GM applies.
import { attackFromCard, damageFromCard } from "../../support/rolls.js";
import { dice, gm, NO_DIALOG } from "../../support/table.js";

/** Rolls an item's damage with no card to start from, and returns its message. */
export async function rollFromSheet(who, name, faces, config = {}) {
  dice(...faces);
  const [roll] = await gm.do(gm.activity(who, name).rollDamage(config, { ...NO_DIALOG }));
  return roll.parent;
}

/** The rogue attacks with 1d6 + 3 and 3d6 of Sneak Attack: 6 and 12, or on a 20, with twice the dice, 9 and 24. */
export async function stab(rogue, target, face = 15) {
  const twice = face === 20 ? 2 : 1;
  await gm.target(target);
  const { usage } = await attackFromCard(gm, rogue, "Scimitar", [face]);
  const weapon = await damageFromCard(gm, usage, Array(twice).fill(3));
  return [weapon, await rollFromSheet(rogue, "Sneak Attack", Array(3 * twice).fill(4), { isCritical: face === 20 })];
}
