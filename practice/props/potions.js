import { potion } from "../../test/fixtures/items.js";
import { container, inside } from "../../test/fixtures/potions.js";

export default async function (stage) {
  const greater = potion("Potion of Greater Healing", "4d4 + 4", "healing", inside("knapsack"));
  await stage
    .actor("Pim")
    .createEmbeddedDocuments("Item", [container("Knapsack", "knapsack"), greater], { keepId: true });
  await stage.actor("Ilsa").update({ "system.currency.pp": 40 });
}
