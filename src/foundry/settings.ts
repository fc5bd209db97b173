import { MODULE_ID } from "./module";

interface Settings {
  register(namespace: string, key: string, config: object): void;
  get(namespace: string, key: string): unknown;
  set(namespace: string, key: string, value: unknown): Promise<unknown>;
}

const settings = (): Settings => game.settings as unknown as Settings;

const defined: WorldSetting<unknown>[] = [];

/** A typed world setting. Define it at the top level of a file, and it is registered at start-up. */
export class WorldSetting<Value> {
  /** `config` is passed to Foundry: `onChange`, or `config`, `name` and `hint` to show it in the settings window. */
  constructor(
    readonly key: string,
    readonly initial: Value,
    readonly config: object = {},
  ) {
    defined.push(this);
  }

  get value(): Value {
    return settings().get(MODULE_ID, this.key) as Value;
  }

  async set(value: Value): Promise<void> {
    await settings().set(MODULE_ID, this.key, value);
  }
}

const TYPES: Record<string, unknown> = { boolean: Boolean, number: Number, string: String };

export function registerSettings(): void {
  for (const { key, initial, config } of defined) {
    const type = Array.isArray(initial) ? Array : (TYPES[typeof initial] ?? Object);
    settings().register(MODULE_ID, key, { scope: "world", config: false, type, default: initial, ...config });
  }
}

/** A setting of Foundry, the system or another module; undefined where this version has no such setting. */
export function foreignSetting(namespace: string, key: string): unknown {
  return game.settings.settings.has(`${namespace}.${key}` as never) ? settings().get(namespace, key) : undefined;
}
