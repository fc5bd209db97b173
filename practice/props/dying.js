import { character } from "../../test/fixtures/creatures.js";
import { healersKit, raising, relentlessEndurance, revivify, spareTheDying } from "../../test/fixtures/dying.js";
import { characterClass } from "../../test/fixtures/items.js";

/** A dead companion for Oren to raise. She has come back twice before. Pim can stabilise a friend, or refuse to fall. */
export default async function (stage) {
  await stage.give("Oren", revivify(), raising("Raise Dead"), spareTheDying());
  await stage.give("Pim", healersKit(), relentlessEndurance());
  const stats = { scores: [12, 14, 12, 10, 14, 10], hp: 31, ac: 14, items: [characterClass("Ranger", 4, "d10")] };
  const dead = { "system.attributes.hp.value": 0, "system.attributes.death.failure": 3 };
  const tamsin = character("Tamsin", stats, { ...dead, flags: { "house-rules-5e": { returns: 2 } } });
  await stage.place(tamsin, { at: [3, 3], art: "stranger" });
  await stage.actor("Tamsin").toggleStatusEffect("dead", { active: true, overlay: true });
}
