import { reportInvalid } from "./invalid-data";
import { MODULE_ID } from "./module";
import { either, nullable, oneOf, type Schema } from "./schema";

interface Settings {
  register(namespace: string, key: string, config: object): void;
  get(namespace: string, key: string): unknown;
  set(namespace: string, key: string, value: unknown): Promise<unknown>;
}

const settings = (): Settings => game.settings as unknown as Settings;

const defined = new Map<string, WorldSetting<unknown>>();

let isRegistering = false;

/** A typed world setting. Create it at the top level of a file, and it is registered at start-up. */
export class WorldSetting<Value> {
  /** `config` is passed to `game.settings.register`. */
  constructor(
    readonly key: string,
    readonly schema: Schema<Value>,
    readonly initial: NoInfer<Value>,
    readonly config: object = {},
  ) {
    defined.set(key, this);
    if (isRegistering) register(this);
  }

  /**
   * A copy of the stored value, not validated. Foundry may share one object between callers, and it wraps a primitive
   * such as `false` in a setting of type `Object`. The JSON round trip undoes both.
   */
  get stored(): unknown {
    const value = settings().get(MODULE_ID, this.key);
    return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
  }

  /** The stored value, or the initial value if the stored one is invalid. */
  get value(): Value {
    const { stored } = this;
    if (this.schema.isValid(stored)) return stored;
    reportInvalid(this.key);
    return foundry.utils.deepClone(this.initial);
  }

  async set(value: Value): Promise<void> {
    await settings().set(MODULE_ID, this.key, value);
  }
}

/**
 * A long list that is stored as one setting for each entry, because Foundry always sends a setting whole. Null ends
 * the list, and false marks a removed entry.
 */
export class SettingList<Value> {
  readonly #settings: WorldSetting<Value | false | null>[] = [];
  readonly #schema: Schema<Value | false | null>;

  constructor(
    readonly key: string,
    schema: Schema<Value>,
    readonly config: object = {},
  ) {
    this.#schema = nullable(either(schema, oneOf(false)));
  }

  #at(index: number): WorldSetting<Value | false | null> {
    return (this.#settings[index] ??= new WorldSetting(this.key + index, this.#schema, null, this.config));
  }

  /** An entry that was removed or is invalid is undefined, so that the others keep their indexes. */
  get values(): (Value | undefined)[] {
    const values: (Value | undefined)[] = [];
    while (this.#at(values.length).stored != null) values.push(this.valueAt(values.length));
    return values;
  }

  valueAt(index: number): Value | undefined {
    return (index >= 0 && this.#at(index).value) || undefined;
  }

  async setAt(index: number, value: Value | undefined): Promise<void> {
    if (JSON.stringify(this.valueAt(index)) === JSON.stringify(value)) return;
    const isLast = this.#at(index + 1).stored == null;
    await this.#at(index).set(value ?? (isLast ? null : false));
  }
}

export const findSetting = (key: string): WorldSetting<unknown> | undefined => defined.get(key);

const TYPES: Record<string, unknown> = { boolean: Boolean, number: Number, string: String };

function register({ key, initial, config }: WorldSetting<unknown>): void {
  const type = Array.isArray(initial) ? Array : (TYPES[typeof initial] ?? Object);
  settings().register(MODULE_ID, key, { scope: "world", config: false, type, default: initial, ...config });
}

export function registerSettings(): void {
  isRegistering = true;
  defined.forEach(register);
}

/** Reads a setting of Foundry, dnd5e or another module. Returns undefined if it is not registered. */
export function foreignSetting(namespace: string, key: string): unknown {
  return game.settings.settings.has(`${namespace}.${key}` as never) ? settings().get(namespace, key) : undefined;
}
