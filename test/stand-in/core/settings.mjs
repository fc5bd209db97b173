// game.settings and game.keybindings. Values are kept as JSON; client and user settings are kept per user.
import { DataModel } from "./data-model.mjs";
import { deprecatedIn14 } from "./deprecations.mjs";
import { DataField } from "./fields.mjs";
import { is14 } from "./release.mjs";
import { deepClone, isSubclass } from "./utils.mjs";

/** `Object` is called as a constructor, so it wraps a value such as `false`. */
function cast(value, type) {
  if (type instanceof DataField) return type.initialize(type.clean(value));
  if (isSubclass(type, DataModel)) return type.fromSource(value ?? {});
  if (value === undefined || value === null) return null;
  return [String, Number, Boolean, Object].includes(type) ? type(value) : value;
}

export class ClientSettings {
  settings = new Map();
  menus = new Map();
  #stored = new Map();
  /** A world setting's value, with the JSON that it was read from. Every reader gets the same object. */
  #values = new Map();

  /** Takes the world's stored values. Returns a function that tells the settings whose value has changed. */
  _load(stored) {
    const before = this.#stored;
    this.#values.clear();
    this.#stored = new Map(Object.entries(stored));
    const changed = [...this.settings.values()].filter(({ id }) => before.get(id) !== this.#stored.get(id));
    return () =>
      changed.forEach(({ namespace, key, onChange }) => onChange?.(this.get(namespace, key), {}, game.userId));
  }

  get storage() {
    const world = [...this.#stored].map(([key, json]) => ({ key, value: JSON.parse(json) }));
    return new Map(Object.entries({ world, client: {} }));
  }

  get sheet() {
    return new foundry.applications.settings.SettingsConfig();
  }

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    this.settings.set(id, { scope: "client", ...config, id, namespace, key });
  }

  registerMenu(namespace, key, config) {
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  }

  #find(namespace, key) {
    const setting = this.settings.get(`${namespace}.${key}`);
    if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return [setting, setting.scope === "world" ? setting.id : `${setting.id}@${game.userId}`];
  }

  get(namespace, key) {
    if (is14() && `${namespace}.${key}` === "core.rollMode") {
      deprecatedIn14("The setting core.rollMode");
      return `${this.get("core", "messageMode").replace(/^ic$/, "public")}roll`;
    }
    const [{ type, default: fallback, id, scope }, slot] = this.#find(namespace, key);
    const json = this.#stored.get(slot) ?? this.#stored.get(id);
    if (json === undefined) return cast(deepClone(fallback), type);
    if (scope !== "world") return cast(JSON.parse(json), type);
    if (this.#values.get(id)?.json !== json) this.#values.set(id, { json, value: cast(JSON.parse(json), type) });
    return this.#values.get(id).value;
  }

  async set(namespace, key, value, options = {}) {
    const [setting, slot] = this.#find(namespace, key);
    const isWorld = setting.scope === "world";
    if (isWorld && !game.user.can("SETTINGS_MODIFY")) {
      throw new Error(`User ${game.user.name} lacks permission to update Setting [${slot}]`);
    }
    if (setting.type instanceof DataField) setting.type._assertValid((value = setting.type.clean(value)), {});
    const change = { type: "setting", id: setting.id, slot, json: JSON.stringify(value), options };
    if (setting.scope === "client") this._receive({ ...change, userId: game.userId });
    else if (change.json !== this.#stored.get(slot)) await game._link.request(change);
    return this.get(namespace, key);
  }

  _receive({ id, slot, json, options, userId }) {
    const setting = this.settings.get(id);
    const previous = this.#stored.get(slot);
    this.#stored.set(slot, json);
    if (!setting || previous === json || (setting.scope !== "world" && userId !== game.userId)) return;

    const current = this.get(setting.namespace, setting.key);
    setting.onChange?.(current, options, userId);
    const record = { key: id, value: current };
    if (setting.scope !== "world") Hooks.callAll("clientSettingChanged", id, current, options);
    else if (previous === undefined) Hooks.callAll("createSetting", record, options, userId);
    else Hooks.callAll("updateSetting", record, { value: json }, options, userId);
  }
}

export class ClientKeybindings {
  actions = new Map();

  register(namespace, action, config) {
    this.actions.set(`${namespace}.${action}`, config);
  }
  get(namespace, action) {
    return (this.actions.get(`${namespace}.${action}`).editable ?? []).map((b) => ({ modifiers: [], ...b }));
  }
}

export function registerCoreSettings(settings) {
  const register = (key, scope, type, fallback) => settings.register("core", key, { scope, type, default: fallback });
  if (is14()) register("messageMode", "client", String, "public");
  else register("rollMode", "client", String, "publicroll");
  register("diceConfiguration", "client", Object, {});
  register("permissions", "world", Object, {});
  register("moduleConfiguration", "world", Object, {});
  register("sheetClasses", "world", Object, {});
  register("uiConfig", "client", Object, { colorScheme: { applications: "", interface: "" } });
  register("collectionSortingModes", "client", Object, {});
  register("combatTrackerConfig", "world", Object, { skipDefeated: false });
  register("compendiumConfiguration", "world", Object, {});
  register("gridDiagonals", "world", Number, CONST.GRID_DIAGONALS.EQUIDISTANT);
}
