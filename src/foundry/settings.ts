import { reportGarbled } from "./garbled";
import { MODULE_ID } from "./module";
import type { Schema } from "./schema";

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
    readonly schema: Schema<Value>,
    readonly initial: NoInfer<Value>,
    readonly config: object = {},
  ) {
    defined.push(this);
  }

  /** What is stored, unchecked. */
  get stored(): unknown {
    return settings().get(MODULE_ID, this.key);
  }

  /** The initial value, if what is stored does not fit. */
  get value(): Value {
    const { stored } = this;
    if (this.schema.fits(stored)) return stored;
    reportGarbled(this.key);
    return foundry.utils.deepClone(this.initial);
  }

  async set(value: Value): Promise<void> {
    await settings().set(MODULE_ID, this.key, value);
  }
}

export const findSetting = (key: string): WorldSetting<unknown> | undefined =>
  defined.find((setting) => setting.key === key);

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
