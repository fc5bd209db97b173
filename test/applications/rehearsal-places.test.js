// In ordinary play, a control that finds no place in someone else's markup.
import { expect, test } from "vitest";
import { fighter, goblin, rogue } from "../fixtures/creatures.js";
import { ana, gm, table } from "../support/table.js";
import { rename } from "./rehearsing.js";

test("a player whose tracker has other rows takes a slot from our menu, and the GM is told once", async () => {
  await table.rules("initiative-slots");
  rename(ana, "renderCombatTracker", "data-combatant-id");
  const ilsa = await table.place(fighter(), { owner: ana });
  const pim = await table.place(rogue(), { owner: ana, at: [1, 0] });
  const lurker = await table.place(goblin(), { hidden: true, at: [5, 5] });
  const combat = await table.fight([
    [ilsa, 20],
    [pim, 15],
    [lurker, 10],
  ]);
  const lines = ana.all(".hr-spare [data-line]");
  expect(lines.map((line) => ana.text("span.hr-grow", line))).toEqual(["Ilsa", "Pim"]);
  await ana.click("[data-candidate]", lines[1]);
  expect(combat.combatant.name).toBe("Pim");
  expect([gm.notices, ana.notices]).toEqual([[expect.stringContaining("did not find the combat tracker’s rows")], []]);
});

test("a HUD with other columns keeps its switches, and the GM is told once", async () => {
  await table.rules("minions");
  rename(gm, "renderTokenHUD", "class", "left");
  const token = await table.place(goblin());
  for (let opening = 0; opening < 2; opening++) await gm.do(gm.canvas.hud.token.bind(token.object));
  expect(gm.all("#token-hud .hr-spare")).toHaveLength(1);
  await gm.click("#token-hud .hr-spare [data-entry]");
  expect(gm.get("#token-hud .hr-spare [data-entry]").getAttribute("aria-pressed")).toBe("true");
  expect(gm.notices).toEqual([expect.stringContaining("did not find the token HUD’s left column")]);
});
