// An item reference matches a kind of item on any actor. It is a name, an identifier, or dnd5e's "type:identifier",
// which tells the Shield spell from a shield.
import { itemsOf, type Item5e } from "./documents";
import { identifierOf, identifiersOf } from "./inventory";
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

export const referenceTo = (item: Item5e): string => `${item.type}:${identifierOf(item)}`;

export const typeIn = (reference: string): string | undefined => parseReference(reference).type;

export function isItem(item: Item5e, reference: string, identifiers = identifiersOf(item)): boolean {
  const { type = item.type, identifier } = parseReference(reference);
  return item.type === type && identifiers.includes(identifier);
}

/** Returns the identified items in the sidebar and on the world's actors. */
export const knownItems = (): Item5e[] =>
  [...(game.items.contents as Item5e[]), ...game.actors.contents.flatMap(itemsOf)].filter(
    (item) => !isUnidentified(item),
  );

/** This is cached, because a note on a card needs a name for every roll. */
const names = new Map<string, string>();

/** Returns a display name for a reference. A name that the GM typed is returned unchanged. */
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
