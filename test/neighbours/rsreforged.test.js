import { expect, test } from "vitest";
import { ana, table } from "../support/table.js";
import { shown, use } from "./merged.js";
import { enable, flank } from "./support.js";

enable("rsreforged");

test("an attack and its damage each leave their note on the one card", async () => {
  await table.rules("flanking", "critical-hits");
  const card = await use(ana, await flank(), "Longsword", [3, 20, 5]);
  expect(shown(ana, card)).toEqual({ attack: 27, damage: 5 + 8 + 4 });
  expect(ana.notes(card)).toEqual([expect.stringMatching(/^Flanking/), expect.stringMatching(/^Critical hits/)]);
});
