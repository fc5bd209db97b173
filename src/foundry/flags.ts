import { reportInvalid } from "./invalid-data";
import { MODULE_ID, type Changes } from "./module";
import type { Schema } from "./schema";
import { changeTo, changesPath } from "./updates";

export interface Flagged {
  flags?: unknown;
}

export interface Updatable extends Flagged {
  update(changes: never, options?: never): Promise<unknown>;
}

/** Updates a document by dotted keys, which Foundry's types cannot express. */
export async function update(document: Updatable, changes: Changes, options: object = {}): Promise<void> {
  await document.update(changes as never, options as never);
}

interface FlagOptions {
  /** The value is stored as JSON text, so that an update replaces it whole and its keys may contain dots. */
  asText?: boolean;
  /** The flag stays on its actor, and is not copied when the creature transforms or reverts. */
  staysOnForm?: boolean;
  /** The flag is removed from a duplicate of the actor. */
  removedFromDuplicates?: boolean;
  /** An effect with this flag moves with its creature when the creature transforms or reverts. */
  followsForms?: boolean;
}

export const definedFlags: Flag<unknown>[] = [];

/** Returns the module's flags on a document without validating them. */
export const storedFlags = (document: Flagged | null | undefined): Changes | undefined =>
  (document?.flags as Record<string, Changes | undefined> | undefined)?.[MODULE_ID];

export function parseJSON(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** A typed flag of this module. Foundry expands dots in keys, so a UUID must never be used as a key in its value. */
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

  get(document: Flagged | null | undefined): Value | undefined {
    const stored = storedFlags(document)?.[this.key];
    if (stored === undefined || stored === null) return undefined;
    const value = this.options.asText ? parseJSON(stored) : stored;
    if (this.schema.isValid(value)) return value;
    if (document && "uuid" in document) reportInvalid(this.key, document);
    return undefined;
  }

  /** Reads one string from the flag without validating the rest. Message indexes call this for every new message. */
  textAt(document: Flagged, key: keyof Value & string): string | undefined {
    const value = (storedFlags(document)?.[this.key] as Changes | null | undefined)?.[key];
    return typeof value === "string" ? value : undefined;
  }

  isIn(changes: object): boolean {
    return changesPath(changes, this.path);
  }

  encode(value: Value | undefined): unknown {
    return this.options.asText ? JSON.stringify(value) : value;
  }

  /** Returns the update data that replaces or removes the flag, to be sent together with other changes. */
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
