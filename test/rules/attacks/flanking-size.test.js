import { expect, test } from "vitest";
import { fighter, goblin, rogue } from "../../fixtures/creatures.js";
import { ana, gm, table } from "../../support/table.js";
import { attack } from "./attacking.js";

test.each([
  ["any", "grg", 2],
  ["1", "lg", 2],
  ["1", "huge", 0],
  ["0", "lg", 0],
  ["2", "huge", 2],
])(
  "if an enemy may be %s sizes larger, flanking one of size %s gives a Medium attacker +%i",
  async (largerBy, size, bonus) => {
    await gm.do(gm.api.configure({ sets: { common: true }, rules: { flanking: { options: { largerBy } } } }));
    const ilsa = await table.place(fighter(), { owner: ana, at: [1, 2] });
    const foe = await table.place(goblin({ "system.traits.size": size }), { at: [2, 2] });
    await gm.do(foe.update({ width: 1, height: 1 }));
    await table.place(rogue(), { owner: ana, at: [3, 2] });
    await ana.target(foe);
    await attack(ana, ilsa, "Longsword", [10]);
    expect(ana.lastMessage.rolls[0].total).toBe(10 + 7 + bonus);
  },
);
