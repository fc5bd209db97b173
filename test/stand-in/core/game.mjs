// `game`: packages, the current user, the start-up sequence and what arrives from the server.
import { instances } from "./application.mjs";
import * as collections from "./collections.mjs";
import * as database from "./database.mjs";
import { ClipboardHelper } from "./files.mjs";
import { Localization } from "./i18n.mjs";
import { KeyboardManager } from "./keyboard.mjs";
import { Link, Socket } from "./link.mjs";
import { abandonPending } from "./pending.mjs";
import { release } from "./release.mjs";
import { ClientKeybindings, ClientSettings, registerCoreSettings } from "./settings.mjs";
import { CORE_STRINGS } from "./strings.mjs";
import { GameTime } from "./time.mjs";
import { Collection } from "./utils.mjs";

export const WORLD_COLLECTIONS = {
  User: collections.Users,
  Folder: collections.Folders,
  Actor: collections.Actors,
  Item: collections.Items,
  Scene: collections.Scenes,
  Combat: collections.CombatEncounters,
  JournalEntry: collections.Journal,
  Macro: collections.Macros,
  RollTable: collections.RollTables,
  ChatMessage: collections.ChatMessages,
};

/** The applications of `ui` that stay on screen. */
const INTERFACE = ["chat", "combat", "controls", "players"];

export class Game {
  #connect;
  /** The world as it was when this client joined. */
  _data;

  /**
   * `readFile` resolves a Foundry path, such as "systems/dnd5e/lang/en.json", to its text. `connect` joins the server.
   * A `solo` client stands for every user: it counts them all as online and draws no interface.
   */
  constructor({ system, readFile, userId, connect, solo = false, language = "en" }) {
    this.i18n.lang = language;
    Object.assign(this, { system, userId, _readFile: readFile, _solo: solo });
    this.#connect = connect;
    this.#join();
  }

  version = release.version;
  release = release;
  world = { id: "world", title: "World", flags: {} };
  modules = new Collection();
  packs = new Collection();
  collections = new Collection();
  clipboard = new ClipboardHelper();
  _saved = [];
  /** How many unlinked tokens' actors this client has built since it joined. */
  _tokenActorsBuilt = 0;
  i18n = new Localization();
  keybindings = new ClientKeybindings();
  keyboard = new KeyboardManager();
  paused = false;
  settings = new ClientSettings();
  socket = new Socket();
  time = new GameTime();
  ready = false;

  _link = new Link({
    modify: database.receive,
    setting: (message) => this.settings._receive(message),
    socket: (message) => this.socket._receive(message),
    time: ({ delta, options, userId }) => {
      this.time._advanced(delta, options, userId);
      ActiveEffect.registry?.refresh("updateWorldTime");
    },
    targets: ({ ids, userId }) => this.users.get(userId)._setTargets(ids),
    quirks: ({ quirks }) => (this._quirks = quirks),
    presence: ({ online }) => this.#setOnline(online),
  });

  get canvas() {
    return canvas;
  }
  get combat() {
    return this.combats?.viewed ?? null;
  }
  get user() {
    return this.users?.get(this.userId) ?? null;
  }

  /** Call once every package's scripts have been imported. */
  async initialize() {
    Hooks.callAll("init");
    registerCoreSettings(this.settings);
    await this.#loadLanguages();
    Hooks.callAll("i18nInit");
    this.#loadDocuments();
    Hooks.callAll("setup");
    for (const name of INTERFACE) ui[name] = new CONFIG.ui[name]();
    await this.#show();
    this.ready = true;
    Hooks.callAll("ready");
  }

  /** Leaves the world, as closing the tab does. */
  _leave() {
    this._link.close();
    abandonPending();
  }

  /** Joins again without running the packages' scripts anew. Far quicker than a reload, so tests reuse clients by it. */
  async _rejoin() {
    abandonPending();
    const staying = INTERFACE.map((name) => ui[name]);
    await Promise.all([...instances.values()].filter((app) => !staying.includes(app)).map((app) => app.close()));
    ui.context?.close();
    this._saved = [];
    this._tokenActorsBuilt = 0;
    const announceSettings = this.#join();
    this.#loadDocuments();
    announceSettings();
    await this.#show();
  }

  #join() {
    this._data = this._link.open(this.#connect);
    this._online = new Set(this._data.online);
    this._quirks = this._data.quirks ?? {};
    this.time.worldTime = this._data.time;
    this.time._serverStart = this._data.startedAt;
    return this.settings._load(this._data.settings);
  }

  #loadDocuments() {
    canvas.scene = null;
    for (const name of Object.keys(WORLD_COLLECTIONS)) {
      this.collections.set(name, (this[getDocumentClass(name).collectionName] = new CONFIG[name].collection()));
    }
    for (const [name, collection] of this.collections.entries()) {
      for (const source of this._data.documents[name] ?? [])
        collection._insert(getDocumentClass(name).fromSource(source));
    }
  }

  async #show() {
    await this.scenes.active?.view();
    this._link.resume();
    if (!this._solo) await Promise.all(INTERFACE.map((name) => ui[name].render({ force: true, reset: true })));
  }

  #setOnline(ids) {
    const changed = this._online.symmetricDifference(new Set(ids));
    this._online = new Set(ids);
    for (const user of this.users.filter(({ id }) => changed.has(id)))
      Hooks.callAll("userConnected", user, user.active);
    ui.players.render();
  }

  async #loadLanguages() {
    this.i18n._add(CORE_STRINGS);
    // English is the fallback for what a translation lacks.
    for (const language of new Set(["en", this.i18n.lang]))
      for (const pkg of [this.system, ...this.modules])
        for (const { path } of (pkg.languages ?? []).filter(({ lang }) => lang === language))
          this.i18n._add(JSON.parse(await this._readFile(`${pkg.type}s/${pkg.id}/${path}`)));
    for (const config of Object.values(CONFIG).filter((entry) => entry.typeLabels)) {
      const { documentName, TYPES } = config.documentClass;
      for (const type of TYPES) config.typeLabels[type] ??= `TYPES.${documentName}.${type}`;
      for (const model of Object.values(config.dataModels)) Localization.localizeDataModel(model);
    }
  }
}
