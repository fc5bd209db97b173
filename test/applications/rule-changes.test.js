import { expect, test } from "vitest";
import { ana, gm, secondGM, table } from "../support/table.js";
import { listAll, openPage, turnTo } from "./picker.js";

const cards = () => ana.all('[data-card="rule-changes"]');
const lines = () => ana.all("[data-change]", cards().at(-1)).map((line) => ana.text(line));
const close = (seat = gm) => seat.click('#house-rules-picker [data-action="close"]');

test("when the GM has done in the picker, the players get one card that says what changed", async () => {
  await table.rules("breather", "burst-of-speed", "critical-hits");
  await listAll();
  for (const id of ["breather", "flanking", "full-hit-dice", "flanking"]) await gm.click(`#house-rules-picker-${id}`);
  await gm.fill('[data-option="freeTurns"] input', "2");
  await gm.fill("#house-rules-picker-critical-hits-variant", "double-total");
  expect(cards()).toEqual([]);
  await close();
  expect(cards()).toHaveLength(1);
  expect(lines()).toEqual([
    expect.stringMatching(/^New: Short and long rests\. A long rest/),
    expect.stringMatching(/^Changed: Burst of speed\. .*: 2 \(was 1\)\.$/),
    "Changed: Critical hits. Double the total.",
    "Switched off: Breather.",
  ]);
  expect(ana.text(ana.card()).split("House Rules 5e")).toHaveLength(2);
  await ana.click('[data-rule="critical-hits"]', ana.card());
  expect(ana.get(".hr-found").dataset.rule).toBe("critical-hits");
});

test("nothing is told twice, nor a change that was taken back, and a macro's change is told at start-up", async () => {
  await secondGM.join();
  for (const seat of [gm, secondGM]) await openPage("rests", seat);
  await gm.click("#house-rules-picker-breather");
  await close(secondGM);
  await turnTo("attacks");
  await gm.click("#house-rules-picker-flanking");
  await gm.click("#house-rules-picker-flanking");
  await close();
  expect(cards()).toHaveLength(1);
  await secondGM.leave();
  await table.rules({ breather: false });
  await gm.reload();
  expect([cards().length, lines()]).toEqual([2, ["Switched off: Breather."]]);
});

test("the welcome card starts the newcomers' set in one click", async () => {
  delete table.world.data.settings["house-rules-5e.welcomed"];
  await gm.reload();
  const welcome = gm.lastMessage;
  const [first] = gm.all("[data-hr-action]", gm.card(welcome));
  expect(gm.text(first)).toBe("Start with Common house rules");
  await gm.click(first);
  const { sets } = JSON.parse(ana.api.exportRules());
  expect(Object.keys(sets).filter((id) => sets[id])).toEqual(["common"]);
  expect(gm.text(gm.card(welcome))).toContain("You are playing with Common house rules.");
});
