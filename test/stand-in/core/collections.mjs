// World collections and compendium packs.
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "./constants.mjs";
import { Collection, deepClone, getProperty, mergeObject, setProperty } from "./utils.mjs";

export class WorldCollection extends Collection {
  invalidDocumentIds = new Set();

  get documentName() {
    return this.constructor.documentName;
  }
  get documentClass() {
    return getDocumentClass(this.documentName);
  }

  render() {}
  _insert(document) {
    this.set(document.id, document);
  }
  _remove(id) {
    this.delete(id);
  }

  fromCompendium(document, { clearFolder = false, clearSort = true, clearOwnership = true, keepId = false } = {}) {
    const data = document.toObject?.() ?? deepClone(document);
    if (document.pack) data._stats.compendiumSource = document.uuid;
    if (!keepId) delete data._id;
    if (clearFolder) delete data.folder;
    if (clearSort) delete data.sort;
    if (clearOwnership && data.ownership) data.ownership = { default: 0 };
    return data;
  }

  async importFromCompendium(pack, id, changes = {}, options = {}) {
    const data = this.fromCompendium(await pack.getDocument(id), { clearFolder: true, ...options });
    return this.documentClass.create(mergeObject(data, changes), { ...options, fromCompendium: true });
  }
}

export class Actors extends WorldCollection {
  static documentName = "Actor";

  /** The actors of unlinked tokens in the viewed scene, by token id. */
  get tokens() {
    const unlinked = canvas.scene?.tokens.filter((token) => !token.actorLink && token.actor) ?? [];
    return Object.fromEntries(unlinked.map((token) => [token.id, token.actor]));
  }
}

export class Items extends WorldCollection {
  static documentName = "Item";
}
export class ChatMessages extends WorldCollection {
  static documentName = "ChatMessage";
}
export class Folders extends WorldCollection {
  static documentName = "Folder";
}
export class Journal extends WorldCollection {
  static documentName = "JournalEntry";
}
export class Macros extends WorldCollection {
  static documentName = "Macro";
}
export class RollTables extends WorldCollection {
  static documentName = "RollTable";
}

export class Scenes extends WorldCollection {
  static documentName = "Scene";
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

export class CombatEncounters extends WorldCollection {
  static documentName = "Combat";
  get combats() {
    return this.filter((combat) => !combat.scene || combat.scene === game.scenes.current);
  }
  get active() {
    return this.combats.find((combat) => combat.active);
  }
  get viewed() {
    return this.active ?? this.combats[0] ?? null;
  }
  render() {
    ui.combat.render();
  }
}

export class Users extends WorldCollection {
  static documentName = "User";
  get current() {
    return game.user;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(test) {
    return this.filter(test).sort((a, b) => b.role - a.role || a.id.compare(b.id))[0] ?? null;
  }
}

/** A read-only pack. `store.list()` gives index entries and `store.read(id)` one document's data, as JSON text. */
export class CompendiumCollection extends Collection {
  #store;
  #index;
  #data = new Map();

  constructor(metadata, store) {
    super();
    this.metadata = metadata;
    this.#store = store;
  }

  locked = true;

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }

  /** The highest level that the pack gives to any role the user has. */
  getUserLevel(user = game.user) {
    const { ownership = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" } } = this.metadata;
    const given = Object.entries(ownership).filter(([role]) => user.hasRole(role));
    return Math.max(LEVELS.NONE, ...given.map(([, level]) => LEVELS[level]));
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const [level, wanted] = [user.isGM ? LEVELS.OWNER : this.getUserLevel(user), LEVELS[permission] ?? permission];
    return exact ? level === wanted : level >= wanted;
  }

  get collection() {
    return this.metadata.id;
  }
  get title() {
    return this.metadata.label;
  }
  get documentName() {
    return this.metadata.type;
  }
  get documentClass() {
    return getDocumentClass(this.documentName);
  }

  get index() {
    return (this.#index ??= new Collection(
      JSON.parse(this.#store.list()).map((e) => [e._id, { ...e, uuid: this.getUuid(e._id) }]),
    ));
  }

  #read(id) {
    if (!this.#data.has(id)) this.#data.set(id, JSON.parse(this.#store.read(id)));
    return this.#data.get(id);
  }

  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  async getIndex({ fields = [] } = {}) {
    const paths = [...fields, ...CONFIG[this.documentName].compendiumIndexFields];
    for (const entry of paths.length ? this.index : []) {
      const data = this.#read(entry._id);
      for (const path of paths) {
        const value = getProperty(data, path);
        if (value !== undefined) setProperty(entry, path, deepClone(value));
      }
    }
    return this.index;
  }

  async getDocument(id) {
    if (!this.index.has(id)) return null;
    if (!this.has(id))
      this.set(id, this.documentClass.fromSource(deepClone(this.#read(id)), { pack: this.collection }));
    return this.get(id);
  }

  /** Query keys are paths, optionally ending in `__in`. */
  async getDocuments(query = {}) {
    const matches = ({ _id }) =>
      Object.entries(query).every(([key, wanted]) => {
        const value = getProperty(this.#read(_id), key.replace(/__in$/, ""));
        if (key.endsWith("__in")) return wanted.includes(value);
        return typeof wanted === "object"
          ? Object.entries(wanted).every(([k, v]) => value?.[k] === v)
          : value === wanted;
      });
    return Promise.all(this.index.filter(matches).map(({ _id }) => this.getDocument(_id)));
  }
}
