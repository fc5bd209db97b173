// Wrong values for whatever the module stores in a world's data.
import { readdirSync, readFileSync } from "node:fs";
import { ID } from "./campaign.js";

export const JUNK = [null, 7, -1.5, 1e99, true, "", "{", "__proto__", [], [null], ["x"], [[]], {}, { id: {} }];

const isObject = (value) => typeof value === "object" && value !== null;

function parsed(text) {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The value with junk for all of it, or for one part at any depth, also inside JSON text. A part may go missing. */
export function garble(value, chance) {
  const inner = parsed(value);
  if (isObject(inner) && chance.odds(0.85)) return JSON.stringify(garble(inner, chance));
  const key = isObject(value) && chance.odds(0.8) ? chance.pick(Object.keys(value)) : undefined;
  if (key === undefined) return structuredClone(chance.pick(JUNK));
  const copy = structuredClone(value);
  if (chance.odds(0.1)) delete copy[key];
  else copy[key] = garble(value[key], chance);
  return copy;
}

const folder = new URL("../../src/", import.meta.url);
const source = readdirSync(folder, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => readFileSync(new URL(path, folder), "utf8"))
  .join("\n");
const namesIn = (pattern) => [...source.matchAll(pattern)].map(([, name]) => name);

export const FLAGS = namesIn(/new Flag\b[^(]*\(\s*"(\w+)"/g);
const CARDS = namesIn(/(?:new \w*|= fumble)Card\b.*?\bkind: "([\w-]+)"/gs);

/** Every document, with those embedded in it, and every token's delta. */
function* documentsIn(value) {
  if (!isObject(value)) return;
  if (isObject(value.flags)) yield value;
  for (const [key, inner] of Object.entries(value)) if (!["flags", "system"].includes(key)) yield* documentsIn(inner);
}

/** Adds the flags and cards that the world happens to lack. Nothing says where a flag belongs, so it goes everywhere. */
export function addWhatIsMissing({ documents }) {
  const stored = [...documentsIn(documents)].map(({ flags }) => flags[ID] ?? {});
  const { Actor, ChatMessage, Combat, Scene, User } = documents;
  const [[hero], [combat], [scene]] = [Actor, Combat, Scene];
  const holders = [
    hero,
    hero.items[1],
    hero.effects[0],
    ChatMessage.at(-1),
    combat,
    combat.combatants[0],
    scene,
    scene.tokens[0],
    ...User,
  ];
  for (const key of FLAGS.filter((flag) => !stored.some((flags) => flag in flags))) {
    for (const holder of holders) ((holder.flags ??= {})[ID] ??= {})[key] = { id: {} };
  }
  for (const kind of CARDS.filter((card) => !stored.some((flags) => flags.card?.kind === card))) {
    const _id = `card${ChatMessage.length}`.padEnd(16, "x");
    ChatMessage.unshift({ ...ChatMessage[0], _id, flags: { [ID]: { card: { kind, data: {} } } } });
  }
}

/** Each flag on each document, and each of these settings, as `[holder, key]`. */
export function placesIn({ documents, settings }, settingKeys) {
  const flags = [...documentsIn(documents)].flatMap((document) => document.flags[ID] ?? []);
  return [
    ...flags.flatMap((holder) => Object.keys(holder).map((key) => [holder, key])),
    ...settingKeys.map((key) => [settings, key]),
  ];
}
