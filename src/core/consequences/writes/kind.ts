// One step of a consequence, as plain data. Each kind of write knows how to make it, find it made, and go back on it.
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";

export const writeSchema = s.object({ kind: s.string() });

export type Write = s.Infer<typeof writeSchema>;

/** "unclear": the world shows neither its start nor its end, as someone has changed the same thing since. */
export type WriteProgress = "made" | "not made" | "unclear";

export interface WriteKind<Data extends Write> {
  schema: s.Schema<Data>;
  apply(write: Data): Promise<unknown>;
  progress(write: Data): WriteProgress;
  /**
   * The writes that take it back from the world as it is now, keeping what has happened since. Refuses if none can;
   * with `strict`, also if any of what it gave has been used.
   */
  inverse(write: Data, strict: boolean): Write[];
  /** Says in words what the inverse cannot give back. */
  remarksOnUndo?(write: Data): string[];
  /** Whether a player could have made it themselves. A record that one wrote is trusted with no more. */
  isAllowedFor(write: Data, user: User.Implementation): boolean;
}

const kinds = new Map<string, WriteKind<Write>>();

/** Call at the top level of a file. Returns the function that makes a write of this kind. */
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

/** As JSON, whatever the order of keys. Nothing and null are the same. */
export const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a ?? null, sorted) === JSON.stringify(b ?? null, sorted);

export function writeProgressOf(now: unknown, from: unknown, to: unknown): WriteProgress {
  if (isSame(now, to)) return "made";
  return isSame(now, from) ? "not made" : "unclear";
}
