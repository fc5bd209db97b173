// The party, their foes and their first fight.
import { cleric, fighter, goblin, group, monster, ogre, rogue, wizard } from "../../test/fixtures/creatures.js";
import { fireball, fireBolt, potion, scimitar } from "../../test/fixtures/items.js";
import { Stage } from "./stage.mjs";
import { userId } from "./users.mjs";

const PARTY = [
  { owner: "ana", build: fighter, at: [5, 5] },
  { owner: "ben", build: rogue, at: [5, 7] },
  { owner: "cleo", build: cleric, at: [3, 6] },
  { owner: "dev", build: wizard, at: [2, 5] },
];

const GOBLINS = [
  [6, 5],
  [6, 7],
  [8, 8],
];

const TOLLHOUSE = [
  [10, 4],
  [9, 4],
  [9, 1],
  [13, 1],
  [13, 4],
  [12, 4],
];

const hexer = () =>
  monster(
    "Hexer",
    { scores: [9, 14, 12, 16, 12, 11], hp: 31, ac: 12, cr: 3, kind: "humanoid" },
    {
      items: [scimitar(), fireBolt(), fireball()],
      "system.attributes.spellcasting": "int",
      "system.attributes.spell.level": 5,
      "system.spells": { spell1: { value: 4 }, spell2: { value: 3 }, spell3: { value: 2 } },
    },
  );

async function placeParty(stage) {
  const members = [];
  for (const { owner, build, at } of PARTY) {
    const data = build({ "system.currency.gp": 250 });
    data.items.push(potion(undefined, undefined, undefined, { quantity: 2 }));
    const { actor } = await stage.place(data, { at, owner, art: data.name.toLowerCase(), fights: true });
    await game.users.get(userId(owner)).update({ character: actor.id });
    members.push(actor);
  }
  const party = await stage.create({ ...group(...members), ownership: { default: 2 } }, { art: "party" });
  if (game.settings.settings.has("dnd5e.primaryParty"))
    await game.settings.set("dnd5e", "primaryParty", { actor: party.id });
}

async function placeFoes(stage) {
  const goblins = await stage.create(goblin(), { art: "goblin" });
  for (const [index, at] of GOBLINS.entries())
    await stage.place(goblins, { at, name: `Goblin ${index + 1}`, fights: true });
  await stage.place(ogre(), { at: [8, 5], art: "ogre", fights: true });
  await stage.place(hexer(), { at: [11, 3], art: "hexer", fights: true });
}

async function buildTollhouse(stage) {
  for (const [index, corner] of TOLLHOUSE.slice(1).entries()) await stage.wall(TOLLHOUSE[index], corner);
}

/** Ends any fight and readies a new one: for the selected tokens if there are several, or else for the usual ones. */
export async function newFight() {
  const selected = canvas.tokens.controlled.map((token) => token.document);
  const tokens = selected.length > 1 ? selected : canvas.scene.tokens.filter((token) => token.flags.world?.fights);
  for (const combat of game.combats.contents) await combat.delete();
  const combat = await Combat.create({ scene: canvas.scene.id, active: true });
  await TokenDocument.implementation.createCombatants(tokens, { combat });
}

export async function layTable({ about, props }) {
  const stage = new Stage(about);
  await placeParty(stage);
  await placeFoes(stage);
  await buildTollhouse(stage);
  for (const file of props) {
    try {
      await (await import(`../props/${file}`)).default(stage);
    } catch (error) {
      Hooks.onError(`practice/props/${file}`, error, { log: "error" });
    }
  }
  await newFight();
}
