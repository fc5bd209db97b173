import { beforeEach, expect, test, vi } from "vitest";
import { rations } from "../fixtures/rests.js";
import { beginRest, carried, hitDice, HOUR, hp, markSafe, now, REFUSAL, wait, weary } from "../rules/rests/resting.js";
import { ana, gm, REAL, table } from "../support/table.js";
import { enable, running, set, told } from "./support.js";

enable("rest-recovery");

// It takes over a rest's results only a while after start-up.
beforeEach(() =>
  vi
    .waitUntil(() => [gm, ana].every(({ Hooks }) => Hooks.events["dnd5e.preRestCompleted"]?.length), 5000)
    .then(() => {}),
);

const NEXT = '.rest-recovery-rest-workflow [data-action="nextStep"]';
const FINISH = '.rest-recovery-rest-workflow [data-action="finish"]';

async function sleep(hero) {
  await beginRest(ana, hero, "long");
  while (ana.find(NEXT)) await ana.click(NEXT);
  await ana.click(FINISH);
}

test("the rules that it overrides stand down, and the GM is told of all in one card", async () => {
  const kept = ["safe-long-rest", "food-and-water"];
  await table.rules("breather", "camp-recovery", "full-hit-dice", "sleeping-in-armor", "full-rest", ...kept);
  expect([running(ana), Object.keys(ana.CONFIG.DND5E.restTypes)]).toEqual([kept, ["short", "long"]]);
  expect([told().length, gm.game.messages.size]).toEqual([7, 1]);
  expect(told()).toContainEqual(
    expect.stringMatching(/switched off because of Rest Recovery \(Hit dice recovery fraction\)/),
  );
  expect(told()).toContainEqual(
    expect.stringMatching(/switched off because of Rest Recovery \(Armor long rest automation\)/),
  );
});

test("its own share of hit dice holds, and no card claims another", async () => {
  await set("rest-recovery", "recovery-hitdice", "none");
  await table.rules("full-hit-dice");
  const hero = await weary(ana);
  await sleep(hero);
  expect([hp(hero), hitDice(hero), ana.all(".hr-note")]).toEqual([44, 3, []]);
});

test("an unsafe rest is still refused, and the GM can allow it", async () => {
  await table.rules("safe-long-rest");
  const hero = await weary(ana);
  await sleep(hero);
  expect(hp(hero)).toBe(10);
  await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
  expect([hp(hero), now()]).toEqual([44, 8 * HOUR]);
});

test("each long rest eats one ration, until its own food and water is switched on", async () => {
  await table.rules("food-and-water", "safe-long-rest");
  await markSafe();
  const hero = await weary(ana, [rations(5)]);
  const night = async () => {
    await wait(24);
    await sleep(hero);
    return carried(hero, "Rations");
  };
  expect([await night(), await night()]).toEqual([4, 3]);
  // The miniature has no method by which the mock could post the rest's card.
  if (REAL) expect(ana.notes().filter((note) => /ration/i.test(note))).toHaveLength(1);
  await set("rest-recovery", "enable-food-and-water", true);
  expect([await night(), told().at(-1)]).toEqual([3, expect.stringContaining("Enable food and water automation")]);
});

test("a macro that asks for a breather or a full rest is told why there is none", async () => {
  await table.rules("breather");
  const hero = await weary(ana);
  for (const type of ["breather", "full"]) await ana.do(ana.actor(hero).initiateRest({ type, dialog: false }));
  expect(ana.notices).toEqual([expect.stringMatching(/^Breather.*Rest Recovery/), expect.stringMatching(/is off\.$/)]);
  expect([hp(hero), now()]).toEqual([10, 0]);
});
