import { beforeEach, describe, expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { rollDamage } from "../support/rolls.js";
import { ana, gm, secondGM, table } from "../support/table.js";
import { openPage, turnTo } from "./picker.js";

const entry = (id) => gm.get(`#house-rules-picker .hr-rule[data-rule="${id}"]`);
const stored = () => JSON.parse(ana.api.exportRules());
const inView = () =>
  gm
    .all(".hr-rule")
    .filter((row) => !row.closest("[hidden]"))
    .map(({ dataset }) => dataset.rule);
const means = () => gm.all(".hr-chart .hr-key").map((key) => Number(key.textContent.split(" ").at(-1)));

describe("the rule picker", () => {
  beforeEach(async () => {
    await gm.do(gm.game.settings.sheet.render({ force: true }));
    await gm.click('[data-key="house-rules-5e.picker"]');
  });

  test("a switch overrides the sets, and follows them again once it agrees", async () => {
    await turnTo("rests");
    await gm.fill('[data-set="realms"] input', true);
    expect(entry("breather").querySelector("input").checked).toBe(true);
    await gm.fill('[data-hr-action="switch"]', false, entry("breather"));
    expect(stored().rules).toEqual({ breather: { on: false } });
    await gm.fill('[data-hr-action="switch"]', true, entry("breather"));
    expect(stored().rules).toEqual({});
  });

  test("a clash is shown with its choice", async () => {
    await gm.do(gm.api.configure({ sets: { realms: true, coromor: true } }));
    const clash = () => gm.get('.hr-clash[data-rule="critical-hits"]');
    expect(gm.text(clash())).toContain("Until you choose: Roll plus maximum");
    await gm.click('[value="double-total"]', clash());
    expect(stored().rules["critical-hits"]).toEqual({ settled: "double-total" });
    expect(gm.text(clash())).not.toContain("Until you choose");
  });

  test("a settled clash ends with the clash, and is no departure", async () => {
    await turnTo("damage");
    await gm.do(gm.api.configure({ sets: { coromor: true, club: true } }));
    await gm.fill('[data-hr-action="variant"]', "double-total", entry("critical-hits"));
    expect(gm.find(".hr-departs", entry("critical-hits"))).toBeNull();
    await gm.fill('[data-set="coromor"] input', false);
    const hero = await table.actor(fighter(), { owner: ana });
    expect(await rollDamage(ana, hero, "Longsword", [6], { isCritical: true })).toEqual({ slashing: 18 });
  });

  test("a variant that is chosen with no clash stays, and shows as a departure", async () => {
    await turnTo("damage");
    await gm.fill('[data-set="club"] input', true);
    await gm.fill('[data-hr-action="variant"]', "double-total", entry("critical-hits"));
    await gm.fill('[data-set="realms"] input', true);
    expect(ana.api.rules().find(({ id }) => id === "critical-hits").variant).toBe("double-total");
    expect(gm.text(".hr-departs", entry("critical-hits"))).toBe("Differs from the sets");
  });

  test("two GMs who switch different rules at once both have their way", async () => {
    await secondGM.join();
    await openPage("attacks", secondGM);
    await turnTo("rests");
    secondGM.get("#house-rules-picker-flanking").click();
    gm.get("#house-rules-picker-breather").click();
    await table.settle();
    expect(stored().rules).toEqual({ breather: { on: true }, flanking: { on: true } });
  });

  test("it shows one topic, or what is on, and a search looks in all", async () => {
    await table.rules("breather", "flanking");
    await turnTo("potions");
    expect(inView()).toEqual(["potion-action", "maximum-potions", "potion-market"]);
    await gm.fill('[type="search"]', "moonlight");
    expect(inView()).toEqual(["moonlight"]);
    await turnTo("on");
    expect(inView()).toEqual(["flanking", "breather"]);
    await gm.fill('[data-hr-action="switch"]', false, entry("breather"));
    expect(inView()).toEqual(["flanking", "breather"]);
    await turnTo("on");
    expect(inView()).toEqual(["flanking"]);
  });

  test("an option is stored; a wrong one is refused and put back", async () => {
    await turnTo("initiative");
    await table.rules("burst-of-speed");
    await gm.fill('[data-option="freeTurns"] input', "2");
    await gm.fill('[data-option="freeTurns"] input', "99");
    expect([stored().rules["burst-of-speed"].options, gm.get('[data-option="freeTurns"] input').value]).toEqual([
      { freeTurns: 2 },
      "2",
    ]);
    expect(gm.notices.at(-1)).toContain("a number from 0 to 10");
    await gm.click('[data-hr-action="reset"]', entry("burst-of-speed"));
    expect(stored().rules).toEqual({});
  });

  test("a formula is checked as it is typed; a wrong one is refused with the reason, and the old one stays", async () => {
    await turnTo("attacks");
    await table.rules({ flanking: { options: { bonus: "2" } } });
    const field = () => gm.get('[data-option="bonus"] input', entry("flanking"));
    const fault = () => gm.text('[data-option="bonus"] .hr-fault', entry("flanking"));
    field().value = "1d4 + luck";
    field().dispatchEvent(new gm.scope.Event("input", { bubbles: true }));
    expect([fault(), gm.notices]).toEqual(["“luck” is not a number, dice or an @value.", []]);
    await gm.fill(field(), "1d4 + luck");
    expect(gm.notices).toEqual([expect.stringContaining("“luck” is not a number")]);
    expect([field().value, fault(), stored().rules.flanking.options]).toEqual(["2", "", { bonus: "2" }]);
    await gm.fill(field(), "+1D4");
    expect(field().value).toBe("1d4");
  });

  test("an option shows only while it matters, and a rare one is folded away", async () => {
    await turnTo("damage");
    const option = (key) => gm.find(`[data-option="${key}"]`, entry("critical-hits"));
    await table.rules({ "critical-hits": "roll-plus-max" });
    expect([option("diceOnly"), option("extrasToo").closest("details").open]).toEqual([null, false]);
    await gm.click(".hr-rare summary", entry("critical-hits"));
    await gm.fill('[data-hr-action="variant"]', "double-total", entry("critical-hits"));
    expect([option("diceOnly").closest("details"), option("extrasToo").closest("details").open]).toEqual([null, true]);
  });

  test("the search narrows the list, and outlives a change", async () => {
    const shown = () => gm.all(".hr-rule:not([hidden])").map(({ dataset }) => dataset.rule);
    await gm.fill('[type="search"]', "  HIGHEST face ");
    await gm.fill('[data-set="club"] input', true);
    expect(shown()).toEqual(["exploding-damage"]);
    await gm.fill('[type="search"]', "zzz");
    expect(gm.get(".hr-no-match").hidden).toBe(false);
  });

  test("the chart sets the book against this table", async () => {
    await turnTo("damage");
    await table.rules("exploding-damage", { "critical-hits": "roll-plus-max" });
    await gm.fill(".hr-formula", " D6 ");
    expect(means()).toEqual([3.5, 4.2, 7, 9.5]);
    await table.rules({ "critical-hits": "double-total", "exploding-damage": false });
    await gm.fill(".hr-formula", "1d8 + 4");
    expect(means()).toEqual([8.5, 8.5, 13, 17]);
    for (const [formula, reason] of [
      ["2d", "plain dice"],
      ["4d6kh3", "plain dice"],
      ["(1d6)d6", "cannot be charted"],
      ["1d0", "cannot be charted"],
      ["900d6", "up to 40 dice"],
    ]) {
      await gm.fill(".hr-formula", formula);
      expect(gm.text(".hr-chart")).toContain(reason);
    }
  });

  test("with every set on, drawing the chart stores nothing", async () => {
    await turnTo("damage");
    await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
    table.world.writes.length = 0;
    await gm.fill(".hr-formula", "2d6 − 1d4");
    // Each exploding d6 averages 4.2, and the floor at 0 adds a little.
    expect(means()[1]).toBeCloseTo(8.4 - 2.5, 0);
    expect(table.world.writes).toEqual([]);
  });

  test("a file is shown as a list of changes before it applies", async () => {
    async function choose(text) {
      const input = gm.get('[type="file"]');
      Object.defineProperty(input, "files", {
        value: [new gm.scope.File([text], "<b>ours</b>.json")],
        configurable: true,
      });
      await gm.fill(input, "");
      await expect.poll(() => gm.find("#house-rules-import") ?? gm.notices[0]).toBeTruthy();
      await table.settle();
    }
    await choose(
      JSON.stringify({
        module: "house-rules-5e",
        version: 1,
        rules: { "critical-hits": { on: true, options: { diceOnly: true } } },
      }),
    );
    expect(gm.text("#house-rules-import p")).toBe("<b>ours</b>.json would make these changes:");
    expect(gm.all("#house-rules-import tbody tr").map((row) => gm.text(row))).toEqual([
      "Critical hits Off Roll plus maximum, whatever the sets say",
      "Critical hits: When doubling, double the dice only No Yes",
    ]);
    expect(stored().rules).toEqual({});
    await gm.click('[data-hr-action="apply"]');
    expect(stored().rules["critical-hits"].on).toBe(true);
    await choose("{");
    expect(gm.notices[0]).toContain("not valid JSON");
  });

  test("it is not for players", async () => {
    await expect(ana.api.openPicker()).rejects.toThrow("Only a GM");
  });
});
