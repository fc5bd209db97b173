// Naming a kind of item, of which every creature has a copy of its own: by a name, an identifier, or the system's
// "type:identifier", which tells the Shield spell from a shield.
import { itemsOf, type Item5e } from "./documents";
import { namesOf } from "./inventory";
import { isUnidentified } from "./magic-items";
import { identifierFrom } from "./spell-lists";

interface Reference {
  type?: string;
  identifier: string;
}

function parseReference(reference: string): Reference {
  const [, type = "", identifier = ""] = /^([a-z]+):(\S+)$/.exec(reference) ?? [];
  return type in CONFIG.Item.dataModels ? { type, identifier } : { identifier: identifierFrom(reference) };
}

export const referenceTo = ({ type, identifier }: Item5e): string => `${type}:${identifier}`;

export const typeIn = (reference: string): string | undefined => parseReference(reference).type;

/** `goesBy` are the identifiers that the item goes by. */
export function isItem(item: Item5e, reference: string, goesBy = namesOf(item)): boolean {
  const { type = item.type, identifier } = parseReference(reference);
  return item.type === type && goesBy.includes(identifier);
}

/** The items in the sidebar and on the world's actors, as far as their names are no secret. */
export const knownItems = (): Item5e[] =>
  [...(game.items.contents as Item5e[]), ...game.actors.contents.flatMap(itemsOf)].filter(
    (item) => !isUnidentified(item),
  );

/** By identifier, as a card's note asks for one on every roll. */
const names = new Map<string, string>();

/** A name to show for a reference. A name that was typed stays as it is. */
export function nameOfReference(reference: string): string {
  const { type, identifier } = parseReference(reference);
  if (!type && identifier !== reference) return reference;
  const asWords = identifier
    .split("-")
    .map((word) => word.capitalize())
    .join(" ");
  if (game.ready && !names.has(identifier))
    names.set(identifier, knownItems().find((item) => identifierFrom(item.name) === identifier)?.name ?? asWords);
  return names.get(identifier) ?? asWords;
}
