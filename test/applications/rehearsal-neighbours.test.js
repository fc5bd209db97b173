import { describe, expect, test } from "vitest";
import { enable } from "../neighbours/support.js";
import { gm } from "../support/table.js";
import { rehearse, stored, troubles } from "./rehearsing.js";

describe
  .runIf(process.env.SWEEP)
  .each(["rsreforged", "midi-qol", "rest-recovery", "automated-conditions-5e", "tidy5e-sheet"])("beside %s", (id) => {
  enable(id);

  test("no step of the rehearsal fails, and its lines name the module", async () => {
    if (id === "tidy5e-sheet") {
      const Actor = { character: "dnd5e.Tidy5eCharacterSheetQuadrone" };
      const Item = { equipment: "dnd5e.Tidy5eItemSheetQuadrone" };
      await gm.do(gm.game.settings.set("core", "sheetClasses", { Actor, Item }));
    }
    // Tidy keeps how its sheet is folded on the user.
    const { User, ...before } = stored().documents;
    const report = await rehearse();
    expect(Object.entries(troubles(report)).filter(([, line]) => !line.startsWith("skipped"))).toEqual([]);
    expect(report.versions).toContain(id);
    expect({ ...stored().documents, User }).toEqual({ ...before, User });
  }, 120_000);
});
