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

/** From start-up on, a setting is registered as it is defined. */
let isRegistering = false;

/** A typed world setting. Define it at the top level of a file, and it is registered at start-up. */
export class WorldSetting<Value> {
  /** `config` is passed to Foundry: `onChange`, or `config`, `name` and `hint` to show it in the settings window. */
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
   * A copy of what is stored, unchecked. Foundry may give every reader the same object, and in a setting of type
   * `Object` it wraps a value such as `false`, which JSON unwraps.
   */
  get stored(): unknown {
    const value = settings().get(MODULE_ID, this.key);
    return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
  }

  /** The initial value, if what is stored does not fit. */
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

/** A list that grows, with a setting for each entry, as Foundry sends and stores a setting whole. */
export class SettingList<Value> {
  /** Null ends the list. False is an entry that has been removed from its middle. */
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

  /** With undefined for each that has been removed or is garbled, so that none changes its index. */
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

/** A setting of Foundry, the system or another module; undefined where this version has no such setting. */
export function foreignSetting(namespace: string, key: string): unknown {
  return game.settings.settings.has(`${namespace}.${key}` as never) ? settings().get(namespace, key) : undefined;
}
