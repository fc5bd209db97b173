// The world's documents as plain JSON, and how a create, update or delete changes them.

/** Where each kind of embedded document sits in its parent. */
const EMBEDDED = {
  ActiveEffect: "effects",
  Combatant: "combatants",
  CombatantGroup: "groups",
  Item: "items",
  JournalEntryPage: "pages",
  Level: "levels",
  TableResult: "results",
  Token: "tokens",
  Wall: "walls",
  AmbientLight: "lights",
};

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = value;
    else if (isObject(value)) merge(isObject(target[key]) ? target[key] : (target[key] = {}), value);
    else target[key] = value;
  }
}

/** Like `merge`, but a list of embedded documents is matched by id. */
function mergeDocument(source, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (!Object.values(EMBEDDED).includes(key) || !Array.isArray(source[key])) merge(source, { [key]: value });
    else
      for (const member of value) {
        const stored = source[key].find(({ _id }) => _id === member._id);
        if (stored?._tombstone) source[key][source[key].indexOf(stored)] = member;
        else if (stored) mergeDocument(stored, member);
        else source[key].push(member);
      }
  }
}

/** Gives an id to each document that lacks one, as a world written by hand may, so that all clients agree on it. */
export function giveIds(sources) {
  for (const source of sources) {
    source._id ??= Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");
    for (const key of Object.values(EMBEDDED)) if (Array.isArray(source[key])) giveIds(source[key]);
  }
}

/** One collection. In an unlinked token's delta, `inherited` holds the base actor's members. */
class Members {
  constructor(list, inherited = []) {
    Object.assign(this, { list, inherited });
  }

  has(id) {
    const own = this.list.findLast(({ _id }) => _id === id);
    return own ? !own._tombstone : this.inherited.some(({ _id }) => _id === id);
  }

  /** The stored data, for writing. An inherited member is copied into the delta first. */
  edit(id) {
    if (!this.has(id)) throw new Error(`The document ${id} does not exist`);
    const own = this.list.findLast(({ _id }) => _id === id);
    if (!own) this.list.push(structuredClone(this.inherited.find(({ _id }) => _id === id)));
    return own ?? this.list.at(-1);
  }

  add(source) {
    this.#drop(source._id);
    this.list.push(source);
  }

  remove(id) {
    this.#drop(id);
    if (this.has(id)) this.list.push({ _id: id, _tombstone: true });
  }

  #drop(id) {
    const index = this.list.findIndex(({ _id }) => _id === id);
    if (index >= 0) this.list.splice(index, 1);
  }
}

export class Store {
  constructor(documents) {
    this.documents = documents;
  }

  #members(name, parent) {
    if (!parent) return new Members((this.documents[name] ??= []));
    return new Members((parent.source[EMBEDDED[name]] ??= []), parent.base?.[EMBEDDED[name]]);
  }

  #find(uuid) {
    const parts = uuid?.split(".") ?? [];
    let found = null;
    for (let i = 0; i < parts.length; i += 2) {
      const [name, id] = parts.slice(i);
      found =
        found && name === "Actor"
          ? { source: (found.source.delta ??= {}), base: this.#members("Actor").edit(id) }
          : { source: this.#members(name, found).edit(id) };
    }
    return found;
  }

  /** Changes all the documents named, or throws and changes none. */
  apply({ action, documentName, parentUuid, payloads, options }) {
    const parent = this.#find(parentUuid);
    if (parent && documentName === "Actor")
      return payloads.forEach(({ _id, _stats, ...change }) => mergeDocument((parent.source.delta ??= {}), change));

    const members = this.#members(documentName, parent);
    for (const id of payloads.map((payload) => payload._id ?? payload)) {
      if (action === "create" && parent && members.has(id))
        throw new Error(`The id ${id} already exists in ${parentUuid}`);
      if (action !== "create" && !members.has(id)) throw new Error(`${documentName} "${id}" does not exist`);
    }
    for (const payload of payloads) {
      if (action === "create") members.add(payload);
      else if (action === "delete") members.remove(payload);
      else if (options.recursive) mergeDocument(members.edit(payload._id), payload);
      else Object.assign(members.edit(payload._id), payload);
    }
    if (typeof options.combatTurn === "number") parent.source.turn = options.combatTurn;
    if (options._combatRound) parent.source.round = options._combatRound;
  }
}
