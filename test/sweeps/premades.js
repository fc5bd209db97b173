// The real system's premade characters. Those of 2014 ship only at level 1, so they are levelled here.
import { gm } from "../support/table.js";

export const CLASSES = {
  barbarian: "Merric",
  bard: "Beiro",
  cleric: "Akra",
  druid: "Aoth",
  fighter: "Randal",
  monk: "Perrin",
  paladin: "Krusk",
  ranger: "Quillathe",
  rogue: "Riswynn",
  sorcerer: "Morthos",
  warlock: "Sefris",
  wizard: "Zanna",
};

export const LEVELS = [1, 17];

/** What a levelled caster of 2014 has learnt on the way. */
const SPELLS = {
  bard: ["Polymorph", "Vicious Mockery", "Animate Objects"],
  cleric: ["Death Ward", "Revivify", "Spiritual Weapon", "Spare the Dying", "Heal"],
  druid: ["Conjure Animals", "Flame Blade", "Moonbeam"],
  paladin: ["Branding Smite", "Find Steed", "Aid"],
  ranger: ["Hunter's Mark", "Conjure Animals"],
  sorcerer: ["Counterspell", "Scorching Ray", "Fireball"],
  warlock: ["Hellish Rebuke", "Vampiric Touch"],
  wizard: ["Polymorph", "Arcane Hand", "Disintegrate", "False Life"],
};

const pack = (id) => gm.game.packs.get(`dnd5e.${id}`, { strict: true });
const asItem = (document) => gm.game.items.fromCompendium(document, { clearFolder: true });

async function find(packId, matches) {
  const entry = pack(packId).index.find(matches);
  if (!entry) throw new Error(`dnd5e.${packId} has nothing that matches ${matches}`);
  return pack(packId).getDocument(entry._id);
}

/** The features that a class or subclass grants from level 2 up to `level`. */
async function grantsOf(item, level) {
  const grants = (item.advancement.byType.ItemGrant ?? []).filter((grant) => grant.level > 1 && grant.level <= level);
  const uuids = grants.flatMap(({ configuration }) => configuration.items.map(({ uuid }) => uuid));
  return Promise.all(uuids.map((uuid) => gm.scope.fromUuid(uuid)));
}

async function levelUp(data, className, level) {
  const shipped = await find("classes", ({ name }) => name.toLowerCase() === className);
  const subclasses = await pack("subclasses").getDocuments();
  const subclass = subclasses.find(({ system }) => system.classIdentifier === className);
  const gained = [subclass, ...(await grantsOf(shipped, level)), ...(await grantsOf(subclass, level))];
  for (const spell of SPELLS[className] ?? []) gained.push(await find("spells", ({ name }) => name === spell));
  for (const item of gained) if (!data.items.some(({ name }) => name === item.name)) data.items.push(asItem(item));
  data.items.find(({ type }) => type === "class").system.levels = level;
  data.system.attributes.hp.max = 8 * level;
}

/** The data of a class's premade character. */
export async function premade({ edition, className, level }) {
  const isNamed = ({ name }) => name.startsWith(CLASSES[className]);
  const entries = pack(edition === 2014 ? "heroes" : "actors24").index.filter(isNamed);
  const actors = await Promise.all(entries.map(({ uuid }) => gm.scope.fromUuid(uuid)));
  const actor = actors.find(({ system }) => edition === 2014 || system.details.level === level);
  const data = gm.game.actors.fromCompendium(actor, { clearFolder: true });
  if (edition === 2014 && level > 1) await levelUp(data, className, level);
  return data;
}

/** A shipped item or monster of an edition, by its name. */
export const shipped = (edition, kind, name) =>
  find(
    { item: ["items", "equipment24"], monster: ["monsters", "actors24"] }[kind][Number(edition === 2024)],
    (entry) => entry.name === name,
  );

export const shippedItem = async (edition, name) => asItem(await shipped(edition, "item", name));
