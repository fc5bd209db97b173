import { afterEach, expect, test } from "vitest";
import { cleric, fighter, goblin } from "../fixtures/creatures.js";
import { raising, revivify } from "../fixtures/dying.js";
import { shortbow } from "../fixtures/items.js";
import { gravebite, hexer, scholar } from "../fixtures/lore.js";
import { attack, rollFrom } from "../rules/attacks/attacking.js";
import { answer, card, deathSave, frailHero, hurt, marks } from "../rules/dying/support.js";
import { rollDamage } from "../support/rolls.js";
import { ana, FOUNDRY, gm, NO_DIALOG, table } from "../support/table.js";
import { enable, set } from "./support.js";

enable("dice-so-nice");

async function land() {
  for (const seat of table.online) seat.game.dice3d.land();
  await table.settle();
}

/** The faces that a user has been shown since this was last asked. */
const seen = (seat) => [...seat.game.dice3d.seen.splice(0)];

async function expectOnlyAfterLanding(consequence) {
  expect(consequence()).toBeFalsy();
  await land();
  expect(consequence()).toBeTruthy();
}

afterEach(async () => {
  await land();
  table.online.forEach(seen);
});

async function skirmish(rule, hero = fighter()) {
  await table.rules(rule);
  const ilsa = await table.place(hero, { owner: ana, at: [1, 1] });
  await ana.target(await table.place(goblin(), { at: [2, 1] }));
  return ilsa;
}

async function slain() {
  await table.rules("resurrection");
  const hero = await frailHero({ "system.attributes.hp.value": 0 });
  await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
  const data = cleric();
  const priest = await table.actor(
    { ...data, items: [...data.items, revivify(), raising("Raise Dead")] },
    { owner: ana },
  );
  await ana.target(hero);
  return { hero, cast: (name) => ana.do(ana.activity(priest, name).use({}, { ...NO_DIALOG })) };
}

test("a fumble's card waits for the dice, and so does its verdict on the reply", async () => {
  await attack(ana, await skirmish("fumble-opening"), "Longsword", [1]);
  const OPENING = card("opening");
  await expectOnlyAfterLanding(() => gm.find(OPENING));
  await rollFrom(gm, `${OPENING} [data-hr-action="reply"]`, [19]);
  await expectOnlyAfterLanding(() => /hit/i.test(ana.text(OPENING)));
});

test("a stray shot waits", async () => {
  await attack(ana, await skirmish("stray-shot", { ...fighter(), items: [shortbow()] }), "Shortbow", [1]);
  await expectOnlyAfterLanding(() => gm.find(card("stray")));
});

test("the injury's save waits for the death save, and the injury for its save", async () => {
  await table.rules("lingering-injuries");
  const hero = await frailHero();
  await hurt(hero, 5);
  await deathSave(ana, hero, 1);
  await expectOnlyAfterLanding(() => gm.find(card("question")));
  await answer(ana, 2);
  table.dice.strict = false;
  await expectOnlyAfterLanding(() => gm.find(card("injury")));
});

test("a rapid rite's outcome waits", async () => {
  const { hero, cast } = await slain();
  await cast("Revivify");
  await answer(ana, 18);
  await expectOnlyAfterLanding(() => !marks(hero).length);
});

test("what a study reveals waits", async () => {
  await table.rules("identify-items");
  const hero = await table.actor(scholar({ Wizard: 5 }, { items: [gravebite()] }), { owner: ana });
  const sheet = await ana.openSheet(ana.item(hero, "Frosted sword"));
  await answer(ana, 17, '[data-hr-action="study"]', sheet);
  await expectOnlyAfterLanding(() => ana.find(card("findings")));
});

test("nothing waits for dice that the roller was never shown", async () => {
  const { hero, cast } = await slain();
  await cast("Revivify");
  const [key, blind] = FOUNDRY < 14 ? ["rollMode", "blindroll"] : ["messageMode", "blind"];
  await ana.game.settings.set("core", key, blind);
  await answer(ana, 18);
  expect([seen(ana), marks(hero)]).toEqual([[], []]);
});

test("a secret death save and a rite's fate throw no dice, even where secret rolls are shown", async () => {
  await set("dice-so-nice", "hide3dDiceOnSecretRolls", false);
  const { hero, cast } = await slain();
  await cast("Raise Dead");
  await answer(gm, 18, '.hr-rite [data-hr-action="rollFate"]');
  await table.rules("secret-death-saves");
  await hurt(hero, 1);
  await deathSave(gm, hero, 4);
  expect([gm.api.deathSaveTally(gm.actor(hero)).failures, seen(ana)]).toEqual([1, []]);
});

test.each([
  [4, "a casting", []],
  [5, "the name", []],
  [8, "name and slot", Array(8).fill(3)],
])("with Intelligence +%i, making out %s, a player sees a Fireball's dice as %j", async (int, _degree, shown) => {
  await table.rules("identify-spells");
  await table.place(scholar({ Fighter: 5 }, { int }), { owner: ana, at: [2, 0] });
  const faces = Array(8).fill(3);
  await rollDamage(gm, await table.place(hexer()), "Fireball", faces);
  expect([seen(gm), seen(ana)]).toEqual([faces, shown]);
});
