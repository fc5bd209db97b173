import { healingSpirit, protection, shield, shieldMaster, viciousMockery } from "../../test/fixtures/attacks.js";
import { item } from "../../test/fixtures/items.js";

export default async function (stage) {
  await stage.give("Ilsa", shield(), shieldMaster());
  await stage.give("Oren", healingSpirit(), item("Holy Water", "loot", { quantity: 2 }));
  await stage.give("Oren", protection(stage.actor("Oren").items.getName("Holy Water").id));
  await stage.give("Yara", viciousMockery());
}
