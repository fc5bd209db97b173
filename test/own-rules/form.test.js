import { expect, test } from "vitest";
import { openPage } from "../applications/picker.js";
import { goblin, rogue } from "../fixtures/creatures.js";
import { ana, gm, table } from "../support/table.js";
import { add, click, editSaved, fill, offered, ownRules, texts } from "./form.js";
import { attack, FORM, HIGH_GROUND, openForm, save, stateOf } from "../data-rules/support.js";

test("high ground is built from nothing, read back as a sentence, and saved", async () => {
  await openForm();
  await click("blank");
  await fill('[data-path="name"]', "High ground");
  await add("if", "attack.ranged");
  await add("if", "target.feetBelow");
  await fill('[data-condition="1"] [data-as]', "10");
  await add("then", "bonus");
  expect(texts(".hr-sentence")).toEqual([
    "For everyone, before an attack, if the attack is ranged and the height above the target, in feet, is at least 10: add 2 to the roll.",
  ]);
  await click("save");
  const { id, name, when, if: conditions, then } = HIGH_GROUND;
  expect([gm.find(FORM), ownRules()]).toEqual([null, [{ id, name, when, if: conditions, then }]]);
});

test("only what fits the trigger is offered, and what has stopped fitting is named, not lost", async () => {
  await save(HIGH_GROUND);
  await editSaved(HIGH_GROUND.id);
  expect([offered("if").includes("roll.natural"), offered("then").includes("advantage")]).toEqual([false, true]);
  await fill('[data-hr-action="when"]', "after-attack");
  expect([offered("if").includes("roll.natural"), offered("then").includes("advantage")]).toEqual([true, false]);
  await click("save");
  expect([texts(".hr-fault"), ownRules()]).toEqual([
    [expect.stringContaining("“Add to the roll” does not fit")],
    [HIGH_GROUND],
  ]);
});

test("editing a rule keeps whom the picker has made it for", async () => {
  await save(HIGH_GROUND);
  await table.rules({ [HIGH_GROUND.id]: { options: { appliesTo: "players" } } });
  await editSaved(HIGH_GROUND.id);
  await click("save");
  expect(ownRules()[0].for).toBe("players");
});

test("a formula is checked as it is typed, and a condition can be negated", async () => {
  await save(HIGH_GROUND);
  await editSaved(HIGH_GROUND.id);
  await fill('[data-path="then.0.formula"]', "two");
  expect(texts(".hr-fault")).toEqual([expect.stringContaining("“two” is not a number")]);
  await fill('[data-path="then.0.formula"]', "1d4");
  await add("if", "target.statuses");
  await fill('[data-condition="2"] [data-hr-action="compare"]', "not has");
  await fill('[data-condition="2"] [data-as]', "prone");
  await click("save");
  expect(ownRules()[0].if[2]).toEqual({ o: "NOT", v: { k: "target.statuses", o: "has", v: "prone" } });
});

test("Try it shows each condition with the value found, and stores nothing", async () => {
  const pim = await table.place(rogue(), { elevation: 5 });
  await gm.select(pim);
  await gm.target(await table.place(goblin(), { at: [3, 0] }));
  await openForm();
  table.world.writes.length = 0;
  await gm.click(`${FORM} [data-recipe="high-ground"]`);
  await fill('[data-hr-action="tryWith"]', gm.item(pim, "Shortbow").id);
  expect([texts(".hr-trial li"), texts(".hr-verdict"), table.world.writes]).toEqual([
    [
      "Met: the attack is ranged (found: Yes)",
      "Not met: the height above the target, in feet, is at least 10 (found: 5)",
    ],
    ["Nothing would happen."],
    [],
  ]);
  await gm.do(pim.update({ elevation: 15 }));
  expect(texts(".hr-verdict")).toEqual(["It would happen: add 2 to the roll."]);
});

test("the GM sees the last times that the trigger came on a player's client, and what stopped it", async () => {
  await save({ ...HIGH_GROUND, id: "world.lofty" });
  const pim = await table.place(rogue(), { owner: ana, elevation: 10 });
  await ana.target(await table.place(goblin(), { at: [3, 0] }));
  await attack(ana, pim, "Scimitar", 10);
  await attack(ana, pim, "Shortbow", 10);
  await editSaved("world.lofty");
  expect(texts(".hr-history li")).toEqual([
    expect.stringContaining("Pim: it applied."),
    expect.stringContaining("Pim: stopped by “the attack is ranged” (found: No)."),
  ]);
});

test("a rule is copied as text, deleted, and pasted back", async () => {
  await save(HIGH_GROUND);
  await openPage("own");
  await gm.click(`[data-rule="${HIGH_GROUND.id}"] [data-button="copy"]`);
  await gm.click(`[data-rule="${HIGH_GROUND.id}"] [data-button="delete"]`);
  await gm.click('.dialog [data-action="yes"]');
  expect(stateOf(HIGH_GROUND.id)).toBeUndefined();
  await openForm();
  await fill(".hr-paste", gm.game.clipboard._text);
  await click("paste");
  await click("save");
  expect(ownRules()).toEqual([HIGH_GROUND]);
});

test("a second rule of the same name gets an id of its own", async () => {
  await save(HIGH_GROUND);
  await openForm();
  await click("textRule");
  await fill('[data-path="name"]', "High Ground!");
  await click("save");
  expect(ownRules()[1]).toEqual({ id: "world.high-ground-2", name: "High Ground!" });
});
