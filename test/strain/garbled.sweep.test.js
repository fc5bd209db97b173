// Wrong values in every flag, setting and card of a played world. SWEEP=1 tries 20 seeds, from GARBLE_SEED on.
// Node does not free the scripts of a discarded client, so more seeds need another process.
import { expect, test } from "vitest";
import { listAll } from "../applications/picker.js";
import { actorNamed, named, openWorld, storedText, storedWorld } from "../formats/worlds.js";
import { ana, gm, table } from "../support/table.js";
import { everySet, ID } from "./campaign.js";
import { Chance } from "./chance.js";
import { addWhatIsMissing, FLAGS, garble, JUNK, placesIn } from "./garbling.js";

const FIRST_SEED = Number(process.env.GARBLE_SEED ?? 1);
const SEEDS = Array.from({ length: process.env.SWEEP ? 20 : 1 }, (_seed, index) => FIRST_SEED + index);
const SETS = Object.keys(everySet(true)).map((set) => `${ID}.${set}`);

const worldSettings = () =>
  [...gm.game.settings.settings].flatMap(([key, { scope }]) => (key.startsWith(ID) && scope === "world" ? key : []));

let played;

/** The fight of format 1, brought up to date and played on a little. */
async function playedWorld() {
  if (!played) {
    await openWorld(storedWorld("1/fight"), ana);
    await ana.do(ana.api.buyPotion(actorNamed("Ilsa", ana)));
    await gm.do(gm.api.startSession());
    played = structuredClone(table.world.data);
    addWhatIsMissing(played);
  }
  return structuredClone(played);
}

async function lookAround(seat, ...names) {
  for (const name of names) {
    const actor = actorNamed(name, seat);
    for (const document of [actor, ...actor.items.filter(({ flags }) => flags[ID])]) {
      expect((await seat.openSheet(document)).isConnected, `the sheet of ${document.name}`).toBe(true);
      await document.sheet.close();
    }
  }
  for (const open of ["openHandout", "openBestiary", "openInspiration"]) await seat.do(seat.api[open]());
  const shown = seat.game.messages.contents.slice(-50).filter(({ visible }) => visible);
  expect(
    shown.filter((message) => !seat.card(message)),
    `cards that ${seat.name} lacks`,
  ).toEqual([]);
}

/** Next Turn, from an open slot if need be, until someone else has the turn. */
async function expectTurnToPass() {
  const { combat } = gm.game;
  const position = () => `${combat.round} ${combat.combatant?.id}`;
  const before = position();
  for (let tries = 0; tries < 3 && position() === before; tries++)
    await gm.click(gm.find('#combat [data-hr-action="claim"]') ?? '#combat [data-action="nextTurn"]');
  expect(position()).not.toBe(before);
  await gm.click('#combat [data-action="nextTurn"]');
}

async function expectEverythingToWork() {
  const rulesOn = () => gm.api.rules().filter(({ on }) => on).length;
  await lookAround(gm, "Ilsa", "Oren", "Yara", "Brann", "Wren", "Hale", "Rolf", "Goblin");
  await lookAround(ana, "Ilsa");
  await gm.do(gm.canvas.hud.token.bind(named("Ogre").object));
  for (const window of ["Picker", "Desk"]) {
    await gm.do(gm.api[`open${window}`]());
    expect(gm.text(`#house-rules-${window.toLowerCase()} .window-content`)).not.toBe("");
  }
  await expectTurnToPass();
  await gm.do(gm.api.importRules(storedText("1/rules.json")));
  expect(rulesOn(), "rules that are on after an import").toBeGreaterThanOrEqual(46);
}

/** Where each different error began. */
const faults = () => [...new Set(table.takeErrors().map(({ stack }) => stack.split("\n").slice(0, 4).join("\n")))];

test.for(SEEDS)("garbled data stops nothing (seed %i)", async (seed) => {
  // One garbled value may hide another, so each half of them has its own world.
  for (const half of [true, false]) {
    const [chance, dealer] = [new Chance(seed), new Chance(~seed)];
    const world = await playedWorld();
    const settings = worldSettings().filter((key) => !SETS.includes(key));
    for (const [holder, key] of placesIn(world, settings).filter(() => dealer.odds(0.5) === half)) {
      const isSetting = holder === world.settings;
      holder[key] = isSetting
        ? JSON.stringify(garble(JSON.parse(holder[key] ?? "null"), chance))
        : garble(holder[key], chance);
    }
    table.dice.strict = false;
    await openWorld(world, ana);
    expect.soft(gm.notices.join(), "what the GM is told").toMatch(/cannot read/);
    await expectEverythingToWork();
    expect.soft(faults()).toEqual([]);
  }
});

test("a wrong value in the rehearsal's flag does not delete a scene, and a wrong version does not block Import", async () => {
  const world = structuredClone(table.world.data);
  world.documents.Scene[0].flags = { [ID]: { scratch: "{" } };
  world.settings[`${ID}.overrides`] = JSON.stringify({ version: 1e99, rules: {} });
  await openWorld(world);
  await gm.do(gm.api.importRules(storedText("1/rules.json")));
  expect([gm.game.scenes.size, JSON.parse(gm.api.exportRules()).sets]).toMatchObject([1, everySet(true)]);
});

test("nothing stops when a player writes wrong values on all that they own, in the middle of play", async () => {
  const chance = new Chance(FIRST_SEED);
  await openWorld(await playedWorld(), ana);
  table.dice.strict = false;
  const ilsa = actorNamed("Ilsa", ana);
  const card = ana.game.messages.contents.findLast(({ isAuthor }) => isAuthor);
  for (const document of [ilsa, ilsa.items.contents[1], ana.game.user, named("Ilsa", ana).combatant, card])
    await ana.do(
      document.update({ [`flags.${ID}`]: Object.fromEntries(FLAGS.map((key) => [key, chance.pick(JUNK)])) }),
    );
  await expectEverythingToWork();
  expect(faults()).toEqual([]);
});

test.for(process.env.SWEEP ? JUNK.map((junk) => [junk]) : [[null], [{}]])(
  "with %j for the sets and the overrides, the picker and Import work, and only Import replaces it",
  async ([junk]) => {
    const world = structuredClone(table.world.data);
    const keys = [`${ID}.overrides`, ...SETS];
    for (const key of keys) world.settings[key] = JSON.stringify(junk);
    await openWorld(world);
    await listAll();
    expect(keys.map((key) => JSON.parse(world.settings[key]))).toEqual(keys.map(() => junk));
    await gm.do(gm.api.importRules(storedText("1/rules.json")));
    expect(JSON.parse(gm.api.exportRules())).toMatchObject({
      sets: everySet(true),
      rules: { inspiration: { variant: "pool" } },
    });
  },
);
