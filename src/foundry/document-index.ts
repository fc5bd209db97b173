// Finds a world's actors or chat messages by a key, without searching their whole collection.
import { listen, type Documents } from "./hooks";

type Indexed = "Actor" | "ChatMessage";

const indexes: { [Name in Indexed]: DocumentIndex<Name>[] } = { Actor: [], ChatMessage: [] };

/** Create an index at the top level of a file. It reads the collection on first use, and then follows each change. */
export class DocumentIndex<Name extends Indexed> {
  readonly #keys = new Map<Documents[Name], string | undefined>();
  readonly #documents = new Map<string, readonly Documents[Name][]>();
  /** The collection that the index was built from, unless it must be built again. */
  #source: object | undefined;

  /** `keyOf` returns undefined for a document that should not be indexed. */
  constructor(
    readonly documentName: Name,
    readonly keyOf: (document: Documents[Name]) => string | null | undefined,
  ) {
    indexes[documentName].push(this);
  }

  get #collection(): Collection<Documents[Name]> {
    return (this.documentName === "Actor" ? game.actors : game.messages) as object as Collection<Documents[Name]>;
  }

  get(key: string | null | undefined): readonly Documents[Name][] {
    if (this.#source !== this.#collection || this.#keys.size !== this.#collection.size) this.#build();
    return this.#documents.get(key ?? "") ?? [];
  }

  #build(): void {
    this.#keys.clear();
    this.#documents.clear();
    const lists = new Map<string, Documents[Name][]>();
    for (const document of this.#collection) {
      const key = this.keyOf(document) || undefined;
      this.#keys.set(document, key);
      if (key && !lists.get(key)?.push(document)) lists.set(key, [document]);
    }
    for (const [key, list] of lists) this.#documents.set(key, list);
    this.#source = this.#collection;
  }

  /** The hooks are also called for documents in compendiums and for tokens' actors, which are not indexed. */
  add(document: Documents[Name]): void {
    if (!this.#source || this.#keys.has(document) || this.#collection.get(document.id ?? "") !== document) return;
    const key = this.keyOf(document) || undefined;
    this.#keys.set(document, key);
    if (key) this.#documents.set(key, [...(this.#documents.get(key) ?? []), document]);
  }

  remove(document: Documents[Name]): void {
    const key = this.#keys.get(document);
    const others = key && this.#documents.get(key)?.filter((other) => other !== document);
    this.#keys.delete(document);
    if (others) this.#documents.set(key, others);
  }

  update(document: Documents[Name]): void {
    if (this.#keys.has(document) && this.#keys.get(document) !== (this.keyOf(document) || undefined))
      this.#source = undefined;
  }
}

/** Call this after changing a document's source on this client only. */
export function reindex<Name extends Indexed>(name: Name, document: Documents[Name]): void {
  for (const index of indexes[name]) index.update(document);
}

function follow<Name extends Indexed>(name: Name): void {
  const on = (action: "create" | "update" | "delete", method: "add" | "update" | "remove"): unknown =>
    listen<`${typeof action}${Indexed}`>(
      `${action}${name}`,
      (...[document]) => indexes[name].forEach((index) => index[method](document as Documents[Name])),
      { first: true },
    );
  on("create", "add");
  on("update", "update");
  on("delete", "remove");
}

export function indexDocuments(): void {
  follow("Actor");
  follow("ChatMessage");
}
