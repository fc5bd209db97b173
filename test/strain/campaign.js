// A party and its foes, with something for every rule to act on, and markup in every name.
import { bowAndArrows, healingSpirit, shield, shieldMaster, viciousMockery } from "../fixtures/attacks.js";
import { cleric, fighter, goblin, group, ogre, rogue, wizard } from "../fixtures/creatures.js";
import { raising, revivify } from "../fixtures/dying.js";
import { plate } from "../fixtures/equipment.js";
import { feature, potion } from "../fixtures/items.js";
import { barrowWight, copiedScroll, gravebite, hexer, hidden, potionOfPoison, redVial } from "../fixtures/lore.js";
import { purse } from "../fixtures/potions.js";
import { rations, waterskin } from "../fixtures/rests.js";
import { ana, ben, cleo, dev, gm, secondGM, table } from "../support/table.js";
import { marked } from "./markup.js";
import { SHOCKS } from "./own-rules.js";

export const ID = "house-rules-5e";
export const GMS = [gm, secondGM];
export const PLAYERS = [ana, ben, cleo, dev];
export const SEATS = [...GMS, ...PLAYERS];

export const everySet = (on) => ({ realms: on, sylvania: on, coromor: on, club: on });

export function markedItem(item) {
  const { unidentified } = item.system;
  const system = { ...item.system, ...(unidentified && hidden(marked(unidentified.name))) };
  return { ...item, name: marked(item.name), system };
}

function markedCreature(data, ...more) {
  const name = marked(data.name);
  const items = [...data.items, ...more].map(markedItem);
  return { ...data, name, items, prototypeToken: { ...data.prototypeToken, name, displayName: 30 } };
}

/** What play uses up or uncovers. */
export const supplies = () => [
  ...[rations(5), waterskin(4), potion(undefined, undefined, undefined, { quantity: 2 })],
  ...[redVial(), potionOfPoison(), gravebite({ equipped: false }), copiedScroll("Fireball", 3, hidden("Dusty scroll"))],
];

const HEROES = [
  [fighter, [4, 4], () => [feature("Extra Attack"), shield(), shieldMaster(), plate()]],
  [rogue, [6, 4], bowAndArrows],
  [cleric, [4, 5], () => [revivify(), raising("Raise Dead"), healingSpirit()]],
  [wizard, [3, 4], () => [viciousMockery()]],
];

const FOES = [
  [goblin, [5, 4]],
  [ogre, [5, 5]],
  [hexer, [8, 4]],
  [barrowWight, [4, 3]],
];

/** Players may change shape, which makes actors and tokens. */
export async function allowShapes() {
  const { settings } = gm.game;
  const everyone = [1, 2, 3, 4];
  const granted = { ACTOR_CREATE: everyone, TOKEN_CREATE: everyone, TOKEN_DELETE: everyone };
  await settings.set("dnd5e", "allowPolymorphing", true);
  await settings.set("core", "permissions", { ...settings.get("core", "permissions"), ...granted });
}

/** Seats everyone and turns all four sets on. Returns the tokens of the four heroes, in the players' order, and foes. */
export async function layCampaign(seats = SEATS) {
  for (const seat of seats) await seat.join();
  for (const user of gm.game.users) await user.update({ name: marked(user.name) });
  await gm.canvas.scene.update({ name: marked("Field"), [`flags.${ID}`]: { openSky: true } });
  const [heroes, foes] = [[], []];
  for (const [index, [build, at, gear]] of HEROES.entries()) {
    const changes = { ...purse({ pp: 70, gp: 130, ep: 3, sp: 7 }), "system.skills.ath": { value: 1, ability: "str" } };
    heroes.push(
      await table.place(markedCreature(build(changes), ...gear(), ...supplies()), { owner: PLAYERS[index], at }),
    );
  }
  for (const [build, at] of FOES) foes.push(await table.place(markedCreature(build()), { at }));
  await table.actor({ ...group(...heroes.map(({ actor }) => actor)), name: marked("The Party") });
  await gm.scope.RollTable.create(gm.scope.structuredClone(SHOCKS));
  await gm.do(gm.api.configure({ sets: everySet(true) }));
  return { heroes, foes };
}
