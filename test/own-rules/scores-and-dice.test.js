// Ilsa has Strength 18, and so +7 to hit, and +2 on Constitution saves.
import { beforeEach, expect, test } from "vitest";
import { answerAsSuggested, appliedTexts, attack, press, rule, undoApplied } from "../data-rules/support.js";
import { fighter, ogre } from "../fixtures/creatures.js";
import { transform } from "../support/shapes.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { counter, is, passTime } from "./play.js";

let ilsa;

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
});

const strength = () => ana.actor(ilsa).system.abilities.str.value;

test.for([
  ["add", "-2", 16],
  ["set", "21", 21],
  ["multiply", "1/2", 9],
])("an ability score is changed (%s %s) for an hour, and the attack follows it", async ([how, formula, score]) => {
  await rule("draught", { when: "sheet-button", then: [{ do: "stat", stat: "str", how, formula, until: "hour" }] });
  await press(ana, ilsa, "world.draught");
  expect([strength(), appliedTexts().join()]).toEqual([score, expect.stringContaining("Strength score")]);
  expect((await attack(ana, ilsa, "Longsword", 10)).total).toBe(10 + 3 + Math.floor((score - 10) / 2));
  await passTime(60);
  expect(strength()).toBe(18);
});

test("a halved score is rounded down, and Undo restores it", async () => {
  await gm.do(gm.actor(ilsa).update({ "system.abilities.str.value": 17 }));
  const halve = { do: "stat", stat: "str", how: "multiply", formula: "0.5", until: "long-rest" };
  await rule("wither", { when: "sheet-button", then: [halve] });
  await press(ana, ilsa, "world.wither");
  expect(strength()).toBe(8);
  await undoApplied();
  expect(strength()).toBe(17);
});

test("a changed score goes with a new shape, survives a reload, and still ends on time", async () => {
  await rule("draught", { when: "sheet-button", then: [{ do: "stat", stat: "str", formula: "2", until: "hour" }] });
  await press(ana, ilsa, "world.draught");
  const form = await transform(ana, ilsa, ogre({ "system.abilities.str.value": 19 }));
  await ana.reload();
  const strengthOfForm = () => ana.actor(form).system.abilities.str.value;
  expect(strengthOfForm()).toBe(19 + 2);
  await passTime(60);
  expect(strengthOfForm()).toBe(19);
});

test("a rule that always holds cannot change an ability score", async () => {
  const always = { when: "always", then: [{ do: "stat", stat: "str", formula: "2" }] };
  await expect(rule("giants", always)).rejects.toThrow(/str/i);
});

test.for([
  [{ advantage: true }, [20, 20], 1],
  [{ disadvantage: true }, [20, 20], 1],
  [{ advantage: true }, [19, 20], 0],
  [{}, [20], 0],
])("a double 20 is told from one 20, with %j and %j", async ([config, faces, count]) => {
  await rule("double", {
    when: "after-d20",
    counters: [{ id: "doubles", name: "Doubles" }],
    if: [is("roll.natural", 20), is("roll.otherDie", 20)],
    then: [{ do: "counter", counter: "doubles", formula: "1" }],
  });
  dice(...faces);
  await ana.do(ana.actor(ilsa).rollSkill({ skill: "his", ...config }, { ...NO_DIALOG }));
  expect(counter(ilsa, "doubles")).toBe(count);
});

test.for([
  ["save:con", "advantage", "passed"],
  ["save:con", "disadvantage", "failed"],
  ["d20", "advantage", "passed"],
  ["d20", "disadvantage", "failed"],
])("a requested %s with %s on a 3 and a 15 has %s", async ([roll, edge, outcome]) => {
  const [pass, fail] = ["passed", "failed"].map((text) => [{ do: "note", text: `It ${text}.` }]);
  await rule("trial", { when: "sheet-button", then: [{ do: "ask", roll, dc: "10", edge, pass, fail }] });
  await press(ana, ilsa, "world.trial");
  await answerAsSuggested(ana, 3, 15);
  expect(ana.text(".chat-log")).toContain(`It ${outcome}.`);
});

test("the same effect for the same length of time does not stack, and its time starts again", async () => {
  await rule("draught", { when: "sheet-button", then: [{ do: "stat", stat: "str", formula: "2", until: "hour" }] });
  await press(ana, ilsa, "world.draught");
  await passTime(40);
  await press(ana, ilsa, "world.draught");
  expect(strength()).toBe(18 + 2);
  await passTime(40);
  expect(strength()).toBe(18 + 2);
  await passTime(20);
  expect(strength()).toBe(18);
});
