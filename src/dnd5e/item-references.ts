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

/** `names` are the identifiers that the item goes by. */
export function isItem(item: Item5e, reference: string, names = namesOf(item)): boolean {
  const { type = item.type, identifier } = parseReference(reference);
  return item.type === type && names.includes(identifier);
}

/** The items in the sidebar and on the world's actors, as far as their names are no secret. */
export const knownItems = (): Item5e[] =>
  [...(game.items.contents as Item5e[]), ...game.actors.contents.flatMap(itemsOf)].filter(
    (item) => !isUnidentified(item),
  );

/** A name to show for a reference. A name that was typed stays as it is. */
export function nameOfReference(reference: string): string {
  const { type, identifier } = parseReference(reference);
  if (!type && identifier !== reference) return reference;
  const known = game.ready
    ? knownItems().find((item) => item.identifier === identifier && item.type === (type ?? item.type))
    : undefined;
  const isSameName = known && identifierFrom(known.name) === identifier;
  return isSameName
    ? known.name
    : identifier
        .split("-")
        .map((word) => word.capitalize())
        .join(" ");
}
