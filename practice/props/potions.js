import { potion } from "../../test/fixtures/items.js";
import { container, inside } from "../../test/fixtures/potions.js";

export default async function (stage) {
  const greater = potion("Potion of Greater Healing", "4d4 + 4", "healing", inside("knapsack"));
  await stage
    .actor("Pim")
    .createEmbeddedDocuments("Item", [container("Knapsack", "knapsack"), greater], { keepId: true });
  for (const name of ["Ilsa", "Pim", "Oren", "Yara"])
    await stage.actor(name).update({ "system.currency": { pp: 8, gp: 45, sp: 12 } });
}
