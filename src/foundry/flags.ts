import { MODULE_ID, type Changes } from "./module";
import { deleting, replacing } from "./updates";

/** A document, its raw data, or the changes in an update hook. */
export interface Flagged {
  flags?: unknown;
}

interface Updatable extends Flagged {
  update(changes: never, options?: never): Promise<unknown>;
}

/** Updates any document by dotted keys, which Foundry's types cannot express. */
export async function update(document: Updatable, changes: Changes, options: object = {}): Promise<void> {
  await document.update(changes as never, options as never);
}

/** One typed flag of this module. Its value is JSON, and the keys inside it hold no dots (so a UUID is never a key). */
export class Flag<Value> {
  readonly path: string;

  constructor(readonly key: string) {
    this.path = `flags.${MODULE_ID}.${key}`;
  }

  get(document: Flagged | null | undefined): Value | undefined {
    return (document?.flags as Record<string, Record<string, Value> | undefined> | undefined)?.[MODULE_ID]?.[this.key];
  }

  /** The change that makes the flag exactly `value`, or removes it, to send together with others. */
  change(document: Flagged, value: Value | undefined): Changes {
    const current = this.get(document);
    if (value === undefined) return current === undefined ? {} : deleting(this.path);
    return foundry.utils.getType(current) === "Object" ? replacing(this.path, value) : { [this.path]: value };
  }

  async set(document: Updatable, value: Value | undefined): Promise<void> {
    if (JSON.stringify(value) !== JSON.stringify(this.get(document)))
      await update(document, this.change(document, value));
  }

  unset(document: Updatable): Promise<void> {
    return this.set(document, undefined);
  }
}
