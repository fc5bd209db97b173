// Staying conscious at 0 hit points, and hit points below 0. Ilsa has 5 of her 44.
import { beforeEach, describe, expect, test } from "vitest";
import { goblin, rogue } from "../../fixtures/creatures.js";
import { perform, statuses, toggle } from "../../data-rules/support.js";
import { applyRoll as applyRider, strike } from "../../own-rules/play.js";
import { ana, gm, table } from "../../support/table.js";
import { deathSave, frailHero, hitPoints, hurt, marks, sheetTally, typeAnswer, typeHitPoints } from "./support.js";

const SETS = ["realms", "sylvania", "coromor", "club", "common"];
const undo = () => gm.click('.chat-log [data-hr-action="undo"]');
let ilsa;
beforeEach(async () => {
  ilsa = await frailHero();
});

describe("conscious-at-zero", () => {
  const state = () => statuses(ilsa).filter((id) => id !== "bloodied");
  beforeEach(() => table.rules("conscious-at-zero"));

  test("a character is prone and dying but awake, and cannot stand until healed", async () => {
    await hurt(ilsa, 9);
    expect(state()).toEqual(["hrDowned", "prone"]);
    await toggle(ilsa, "prone", false);
    await deathSave(ana, ilsa, 5);
    await hurt(ilsa, 1);
    expect([state(), sheetTally(ilsa)]).toEqual([
      ["hrDowned", "prone"],
      [0, 2],
    ]);
    await hurt(ilsa, -3);
    expect(state()).toEqual(["prone"]);
    await toggle(ilsa, "prone", false);
    expect(state()).toEqual([]);
  });

  test("Undo stands her up, death ends it, and a monster just dies", async () => {
    await hurt(ilsa, 9);
    await undo();
    expect([state(), hitPoints(ilsa)]).toEqual([[], 5]);
    for (let blow = 0; blow < 4; blow++) await hurt(ilsa, 9);
    const foe = await table.place(goblin());
    await hurt(foe, 7);
    expect([state(), marks(foe)]).toEqual([["dead", "prone"], ["dead"]]);
  });

  test("someone who is down follows the rule being switched off and on", async () => {
    await table.rules("lingering-injuries");
    await hurt(ilsa, 9);
    await table.rules({ "conscious-at-zero": false });
    expect([marks(ilsa), state().includes("hrDowned")]).toEqual([["unconscious"], false]);
    await table.rules("conscious-at-zero");
    expect(state()).toEqual(["hrDowned", "prone"]);
  });

  test("a save on Death's Door still lets her stand", async () => {
    await table.rules("deaths-door");
    await hurt(ilsa, 9);
    await typeAnswer(20);
    expect(state()).toEqual(["exhaustion", "hrDeathsDoor"]);
  });

  test.for(SETS)("holds with the set %s", async (set) => {
    await gm.do(gm.api.configure({ sets: { [set]: true } }));
    await hurt(ilsa, 9);
    expect(state()).toEqual(["hrDowned", "prone"]);
  });
});

describe("negative-hit-points", () => {
  const RULE = "negative-hit-points";
  const badge = async () =>
    ana.find(`.hr-sheet-bar > [data-entry="${RULE}"]`, await ana.openSheet(ilsa))?.textContent.trim();
  beforeEach(() => table.rules(RULE));

  test("damage goes below 0, and healing has to make up for it", async () => {
    await hurt(ilsa, 15);
    await hurt(ilsa, 2);
    expect(await badge()).toBe("Hit points: −12");
    await hurt(ilsa, -7);
    expect([await badge(), hitPoints(ilsa), marks(ilsa), sheetTally(ilsa)]).toEqual([
      "Hit points: −5",
      0,
      ["unconscious"],
      [0, 1],
    ]);
    expect(ana.text(ana.card())).toContain("Ilsa is healed by 7, and is now at −5 hit points.");
    await hurt(ilsa, -8);
    expect([await badge(), hitPoints(ilsa), marks(ilsa)]).toEqual([undefined, 3, []]);
    await hurt(ilsa, 4);
    expect(await badge()).toBe("Hit points: −1");
  });

  test("Undo takes back damage and healing below 0", async () => {
    await hurt(ilsa, 15);
    await hurt(ilsa, 2);
    const blow = gm.lastMessage;
    await hurt(ilsa, -7);
    await undo();
    expect(await badge()).toBe("Hit points: −12");
    await gm.do(gm.api.undo(blow));
    expect(await badge()).toBe("Hit points: −10");
  });

  test("a weapon and its rider both count", async () => {
    const pim = await table.place(rogue(), { at: [1, 0] });
    await strike(gm, pim, "Scimitar", ilsa, [19, 4]);
    await applyRider(gm, pim, "Sneak Attack", ilsa, 2, 2, 2);
    expect([await badge(), sheetTally(ilsa)]).toEqual(["Hit points: −8", [0, 0]]);
  });

  test.each([
    [{}, 5 + 30, 14],
    [{ diesAt: "10" }, 5 + 9, 1],
    [{ diesAt: "@abilities.con.value" }, 5 + 10, 4],
  ])("with %j she survives %i damage and dies of %i more", async (options, first, more) => {
    await table.rules({ [RULE]: { options } });
    await hurt(ilsa, first);
    expect(marks(ilsa)).toEqual(["unconscious"]);
    await hurt(ilsa, more);
    expect(marks(ilsa)).toEqual(["dead"]);
  });

  test("with the option, any healing stabilises", async () => {
    await table.rules({ [RULE]: { options: { stabilises: true } } });
    await hurt(ilsa, 15);
    await hurt(ilsa, -1);
    expect([await badge(), marks(ilsa)]).toEqual(["Hit points: −9", ["stable", "unconscious"]]);
  });

  test("typed healing and an own rule's count against it, and a typed total does not", async () => {
    await hurt(ilsa, 15);
    await gm.do(gm.actor(ilsa).modifyTokenAttribute("attributes.hp", 3, true, true));
    await perform(await table.actor(rogue()), [{ do: "heal", formula: "4", who: "target" }], ilsa);
    expect([await badge(), hitPoints(ilsa)]).toEqual(["Hit points: −3", 0]);
    await typeHitPoints(gm, ilsa, "2");
    expect([await badge(), hitPoints(ilsa)]).toEqual([undefined, 2]);
  });

  test("a natural 20 and a long rest bring her back from any depth", async () => {
    await hurt(ilsa, 25);
    await deathSave(ana, ilsa, 20);
    expect(hitPoints(ilsa)).toBe(1);
    await hurt(ilsa, 25);
    await ana.do(ana.actor(ilsa).longRest({ dialog: false }));
    expect(hitPoints(ilsa)).toBe(44);
  });

  test.for(SETS)("holds with the set %s", async (set) => {
    await gm.do(gm.api.configure({ sets: { [set]: true } }));
    await hurt(ilsa, 15);
    await hurt(ilsa, -4);
    await hurt(ilsa, -8);
    expect(hitPoints(ilsa)).toBe(2);
  });
});
