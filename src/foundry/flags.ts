import { reportInvalid } from "./invalid-data";
import { MODULE_ID, type Changes } from "./module";
import type { Schema } from "./schema";
import { changeTo, touches } from "./updates";

/** A document, its raw data, or the changes in an update hook. */
export interface Flagged {
  flags?: unknown;
}

export interface Updatable extends Flagged {
  update(changes: never, options?: never): Promise<unknown>;
}

/** Updates any document by dotted keys, which Foundry's types cannot express. */
export async function update(document: Updatable, changes: Changes, options: object = {}): Promise<void> {
  await document.update(changes as never, options as never);
}

interface FlagOptions {
  /** Stored as JSON text: an update then replaces it whole, and the keys inside it may hold dots. */
  asText?: boolean;
  /** On an actor: it belongs to this body, and not to the creature in its other shapes. */
  ofBody?: boolean;
  /** On an actor: it holds something of which there is only one, so a duplicate starts without it. */
  uncopied?: boolean;
  /** On an effect: the effect goes with its creature into a new shape and back. */
  followsShapes?: boolean;
}

/** Every flag of the module. */
export const definedFlags: Flag<unknown>[] = [];

/** The module's flags on a document, unchecked. */
export const storedFlags = (document: Flagged | null | undefined): Changes | undefined =>
  (document?.flags as Record<string, Changes | undefined> | undefined)?.[MODULE_ID];

export function parseJSON(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** One flag of this module. Its value is JSON, and the keys inside it hold no dots (so a UUID is never a key). */
export class Flag<Value> {
  readonly path: string;

  constructor(
    readonly key: string,
    readonly schema: Schema<Value>,
    readonly options: FlagOptions = {},
  ) {
    this.path = `flags.${MODULE_ID}.${key}`;
    definedFlags.push(this);
  }

  /** Undefined if it is not set, or does not fit. For the partial changes of an update hook, use `isIn`. */
  get(document: Flagged | null | undefined): Value | undefined {
    const stored = storedFlags(document)?.[this.key];
    if (stored === undefined || stored === null) return undefined;
    const value = this.options.asText ? parseJSON(stored) : stored;
    if (this.schema.isValid(value)) return value;
    if (document && "uuid" in document) reportInvalid(this.key, document);
    return undefined;
  }

  /** A text inside the flag, without validating the rest of it. An index reads every new message, so it must be quick. */
  textAt(document: Flagged, key: keyof Value & string): string | undefined {
    const value = (storedFlags(document)?.[this.key] as Changes | null | undefined)?.[key];
    return typeof value === "string" ? value : undefined;
  }

  /** Whether the changes of an update hook set, change or remove this flag. */
  isIn(changes: object): boolean {
    return touches(changes, this.path);
  }

  /** A value as it is stored. */
  encode(value: Value | undefined): unknown {
    return this.options.asText ? JSON.stringify(value) : value;
  }

  /** The change that makes the flag exactly `value`, or removes it, to send together with others. */
  change(document: Flagged, value: Value | undefined): Changes {
    return changeTo(this.path, storedFlags(document)?.[this.key], this.encode(value));
  }

  async set(document: Updatable, value: Value | undefined): Promise<void> {
    if (JSON.stringify(this.encode(value)) !== JSON.stringify(storedFlags(document)?.[this.key]))
      await update(document, this.change(document, value));
  }

  unset(document: Updatable): Promise<void> {
    return this.set(document, undefined);
  }
}
