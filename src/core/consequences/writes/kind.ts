// A write is one step of a consequence, as plain data. Each kind defines how to apply it, detect it and revert it.
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";

export const writeSchema = s.object({ kind: s.string() });

export type Write = s.Infer<typeof writeSchema>;

/** "unclear" means that someone has changed the same value since. */
export type WriteProgress = "applied" | "not applied" | "unclear";

export interface WriteKind<Data extends Write> {
  schema: s.Schema<Data>;
  apply(write: Data): Promise<unknown>;
  progress(write: Data): WriteProgress;
  /**
   * Returns the writes that revert it while keeping later changes, or refuses if that is impossible. With `strict`, it
   * also refuses if anything that the write gave has been used.
   */
  inverse(write: Data, strict: boolean): Write[];
  /** Describes what the inverse cannot give back. */
  remarksOnUndo?(write: Data): string[];
  /** A record that a player wrote may only contain writes that the player could have made directly. */
  isAllowedFor(write: Data, user: User.Implementation): boolean;
}

const kinds = new Map<string, WriteKind<Write>>();

/** Registers a kind of write, and returns a function that creates one. Call it at the top level of a file. */
export function defineWrite<Data extends Write>(
  kind: string,
  spec: WriteKind<Data>,
): (data: Omit<Data, "kind">) => Write {
  kinds.set(kind, spec);
  return (data) => ({ ...data, kind });
}

export const isReadable = (write: Write): boolean => !!kinds.get(write.kind)?.schema.isValid(write);

export const writeKindOf = (write: Write): WriteKind<Write> => kinds.get(write.kind) ?? refuse("undo.garbled");

const sorted = (_key: string, value: unknown): unknown =>
  foundry.utils.getType(value) === "Object"
    ? Object.fromEntries(Object.entries(value as object).sort(([a], [b]) => a.localeCompare(b)))
    : value;

/** Compares two values as JSON, ignoring the order of keys. Undefined equals null. */
export const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a ?? null, sorted) === JSON.stringify(b ?? null, sorted);

export function writeProgressOf(now: unknown, from: unknown, to: unknown): WriteProgress {
  if (isSame(now, to)) return "applied";
  return isSame(now, from) ? "not applied" : "unclear";
}
