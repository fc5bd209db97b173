// Which spells a creature's classes know of, and up to which level each class casts them.
import { documentAt, read } from "../foundry/lookup";
import { itemsOf, type Creature, type Item5e } from "./documents";

export interface Spell {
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

/** Subclasses that cast from another class's list. */
const BORROWED_LISTS: Record<string, string> = { "arcane-trickster": "wizard", "eldritch-knight": "wizard" };

/** From this level a warlock casts above their slots, one spell level more for every two class levels. */
const FIRST_ARCANUM = 11;

export const identifierFrom = (name: string): string =>
  name.replaceAll("/", "-").replace(/['’]/g, "").slugify({ strict: true });

export function isListed(type: string, list: string | undefined, identifier: string): boolean {
  const { spellLists } = read(dnd5e, "registry") as Registry;
  return !!list && !!spellLists.forType(type, list)?.identifiers.has(identifier);
}

/** As if the class were the creature's only one. */
function highestLevel({ spellcasting, system: { levels } }: ClassItem): number {
  const casting = read(CONFIG.DND5E, `spellcasting.${spellcasting?.type}`) as Casting | undefined;
  const progression = casting?.progression?.[spellcasting?.progression ?? ""];
  if (!progression) return -1;
  if (spellcasting?.type === "pact" && levels >= FIRST_ARCANUM) return Math.min(9, Math.ceil(levels / 2));
  const share = levels / (progression.divisor ?? 1);
  const slots = share >= 1 || progression.roundUp ? casting?.calculateSlots?.(Math.ceil(share)) : {};
  return Math.max(0, ...Object.keys(slots ?? {}).map(Number));
}

/** "castable" is on a class's list at a level which that class casts. A creature with no class goes by its own spells. */
export function standingOf(actor: Creature, { identifier, level }: Spell): "castable" | "listed" | undefined {
  const items = itemsOf(actor);
  const classes = items.filter((item): item is Item5e & ClassItem => item.type === "class");
  const copies = items.filter((item) => item.type === "spell" && item.identifier === identifier && !sourceOf(item));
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

/** The item that lends a spell to its holder, as a wand or a scroll does. */
export const sourceOf = (spell: Item5e): Item5e | undefined =>
  (spell.system as { linkedActivity?: { item: Item5e } | null }).linkedActivity?.item;

/** What a scroll's own data says of its spell. The system's generic scrolls have only a level. */
export function spellWrittenOn(scroll: Item5e): Spell | undefined {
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
