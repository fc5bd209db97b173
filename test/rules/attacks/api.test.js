import { expect, test } from "vitest";
import { fighter, goblin } from "../../fixtures/creatures.js";
import { gm, table } from "../../support/table.js";

const ASKING = ["distance", "flankingAllies", "isPressured", "turnRecord"];
const DOING = [
  ...["declarePressured", "setAttacksMade", "setReaction", "makeCritical"],
  ...["declareNonLethal", "withdrawNonLethal", "setMinions", "shieldShove"],
];

test("given nothing, or a name for a document, the functions about attacks say what they need", async () => {
  await table.rules("pressuring", "exhausting-critical", "non-lethal", "minions", "shield-master");
  const hero = await table.place(fighter());
  const foe = await table.place(goblin(), { at: [1, 0] });
  const writes = table.world.writes.length;
  for (const wrong of [undefined, null, "Ilsa", 7, {}]) {
    for (const name of ASKING) expect(() => gm.api[name](wrong, wrong), name).toThrow(/needs|expects/i);
    for (const name of DOING) await expect(gm.api[name](wrong, true), name).rejects.toThrow(/needs|expects/i);
  }
  await expect(gm.api.declareNonLethal(hero, "Goblin")).rejects.toThrow(/not its name/);
  await expect(gm.api.declarePressured(foe, "yes")).rejects.toThrow(/true, false or null/);
  await expect(gm.api.setMinions(foe, "no")).rejects.toThrow(/true or false/);
  expect(table.world.writes).toHaveLength(writes);
});
