import { dagger, parry, pike } from "../../test/fixtures/attacks.js";
import { goblin } from "../../test/fixtures/creatures.js";

export default async function (stage) {
  await stage.give("Pim", dagger(), parry());
  // A friend of the GM's to flank with, and something to measure up to.
  await stage.place(goblin({ name: "Guard", items: [pike()] }), { at: [5, 9], art: "stranger", disposition: 1 });
  await stage.place(goblin({ name: "Goblin Glider" }), { at: [8, 10], art: "goblin", elevation: 20 });
}
