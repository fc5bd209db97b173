// Checks whether a spell is on a creature's class lists, and whether the class can cast its level.
import { documentAt, read } from "../foundry/lookup";
import { itemsOf, type Creature, type Item5e } from "./documents";

export interface SpellInfo {
  identifier: string;
  name: string;
  level: number;
}

interface ClassItem {
  identifier: string;
  subclass?: { identifier: string };
  spellcasting?: { progression: string; type: string } | null;
  system: { levels: number };
}

interface Casting {
  progression?: Record<string, { divisor?: number; roundUp?: boolean }>;
  calculateSlots?(level: number): Record<string, number>;
}

interface Registry {
  spellLists: { forType(type: string, identifier: string): { identifiers: Set<string> } | null };
}

/** These subclasses cast from another class's list. */
const BORROWED_LISTS: Record<string, string> = { "arcane-trickster": "wizard", "eldritch-knight": "wizard" };

/** From this level on, Mystic Arcanum lets a warlock cast spells above their slot level. */
const FIRST_ARCANUM = 11;

/** Works like dnd5e's own identifiers, but keeps the letters of other scripts, so that such names stay different. */
export const identifierFrom = (name: string): string =>
  name
    .replaceAll("/", "-")
    .replace(/['’]/g, "")
    .slugify()
    .replace(/[^\p{L}\p{Nd}-]/gu, "");

export function isListed(type: string, list: string | undefined, identifier: string): boolean {
  const { spellLists } = read(dnd5e, "registry") as Registry;
  return !!list && !!spellLists.forType(type, list)?.identifiers.has(identifier);
}

/** Returns the highest spell level that the class could cast if it were the creature's only class. */
function highestLevel({ spellcasting, system: { levels } }: ClassItem): number {
  const casting = read(CONFIG.DND5E, `spellcasting.${spellcasting?.type}`) as Casting | undefined;
  const progression = casting?.progression?.[spellcasting?.progression ?? ""];
  if (!progression) return -1;
  if (spellcasting?.type === "pact" && levels >= FIRST_ARCANUM) return Math.min(9, Math.ceil(levels / 2));
  const share = levels / (progression.divisor ?? 1);
  const slots = share >= 1 || progression.roundUp ? casting?.calculateSlots?.(Math.ceil(share)) : {};
  return Math.max(0, ...Object.keys(slots ?? {}).map(Number));
}

/**
 * A spell is "listed" if it is on a class's list, and "castable" if that class can also cast its level. A creature
 * without a class can cast the spells that it has.
 */
export function spellAccessOf(actor: Creature, { identifier, level }: SpellInfo): "castable" | "listed" | undefined {
  const items = itemsOf(actor);
  const classes = items.filter((item): item is Item5e & ClassItem => item.type === "class");
  const copies = items.filter(
    (item) => item.type === "spell" && item.identifier === identifier && !castingItemOf(item),
  );
  if (!classes.length) return copies.length ? "castable" : undefined;
  const listing = classes.filter(
    ({ identifier: id, subclass }) =>
      isListed("class", id, identifier) ||
      isListed("subclass", subclass?.identifier, identifier) ||
      isListed("class", BORROWED_LISTS[subclass?.identifier ?? ""], identifier) ||
      copies.some((copy) => read(copy, "system.classIdentifier") === id),
  );
  if (!listing.length) return undefined;
  return listing.some((entry) => highestLevel(entry) >= level) ? "castable" : "listed";
}

/** Returns the item that casts this spell, such as a wand or a scroll. */
export const castingItemOf = (spell: Item5e): Item5e | undefined =>
  (spell.system as { linkedActivity?: { item: Item5e } | null }).linkedActivity?.item;

/** Reads a scroll's spell from its data. dnd5e's generic scrolls only have a level. */
export function spellWrittenOn(scroll: Item5e): SpellInfo | undefined {
  const cast = scroll.system.activities?.find(({ type }) => type === "cast");
  const linked = cast && (read(cast, "cachedSpell") ?? documentAt(read(cast, "spell.uuid")));
  const title = scroll._source.name;
  const copied = read(scroll, "flags.dnd5e.spellLevel.value");
  const generic = scroll.identifier.startsWith("spell-scroll");
  if (!linked && copied === undefined && !generic) return undefined;
  const name = String(read(linked, "name") ?? /:\s*(.+)/.exec(title)?.[1] ?? (copied === undefined ? "" : title));
  const level = read(cast, "spell.level") ?? read(linked, "system.level") ?? copied ?? /\d/.exec(title)?.[0] ?? 0;
  return { name, level: Number(level), identifier: String(read(linked, "system.identifier") || identifierFrom(name)) };
}
