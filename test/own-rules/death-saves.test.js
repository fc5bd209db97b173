// A rule on a death save happens at once, and after the save has been counted, whoever rolls and counts it.
import { beforeEach, describe, expect, test } from "vitest";
import { answer, appliedTexts, edit, hurt, rule, statuses } from "../data-rules/support.js";
import { fighter } from "../fixtures/creatures.js";
import { ana, dice, gm, table } from "../support/table.js";
import { deathSave, hp } from "./play.js";

const byPlayer = (face) => deathSave(ana, ilsa, face);

async function byRequest(face) {
  await deathSave(ana, ilsa);
  dice(face);
  await answer(gm);
}

/** Each has the rules that are on, a way to roll, and whether the player learns of the result. */
const WAYS = {
  "dnd5e alone": [[], byPlayer, true],
  "a dying rule": [["conscious-at-zero"], byPlayer, true],
  "saves that only the owners see": [[{ "secret-death-saves": { options: { seenBy: "owners" } } }], byPlayer, true],
  "a secret save on the GM's prompt": [["secret-death-saves"], byRequest, false],
  "a secret save from the sheet": [["secret-death-saves"], (face) => deathSave(gm, ilsa, face), false],
};

let ilsa;

describe.for(Object.keys(WAYS))("with %s", (way) => {
  const [rules, roll, isSeen] = WAYS[way];

  beforeEach(async () => {
    ilsa = await table.place(fighter(), { owner: ana });
    await table.rules(...rules);
    await hurt(ilsa, 44);
  });

  test.for(["after-death-save", "before-death-save"])("healing %s adds to the 1 hit point of a 20", async (when) => {
    await rule("rally", { when, then: [{ do: "heal", formula: "3" }] });
    await roll(20);
    expect([hp(ilsa), appliedTexts(gm).length, gm.notices]).toEqual([1 + 3, 1, []]);
    if (!isSeen && when === "after-death-save") expect(appliedTexts(ana)).toEqual([]);
  });

  test.runIf(rules.length)("healing comes too late after the third failure", async () => {
    await rule("rally", { when: "after-death-save", then: [{ do: "heal", formula: "3" }] });
    await edit(ilsa, { "system.attributes.death.failure": 2 });
    await roll(5);
    expect([hp(ilsa), statuses(ilsa).includes("dead")]).toEqual([0, true]);
  });
});
