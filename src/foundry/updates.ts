// Foundry 13 replaces or deletes a key by a prefix on the key. Foundry 14 uses an operator as the value.
import type { Changes } from "./module";

interface Operators {
  DataFieldOperator: new () => object;
  ForcedDeletion: new () => object;
  ForcedReplacement: { create(value: unknown): object };
}

const operators = (): Operators | undefined => (foundry.data as { operators?: Operators }).operators;

const prefixed = (path: string, prefix: string): string => path.replace(/[^.]+$/, (key) => prefix + key);

/** Replaces an object, which a plain update would merge into the old one. */
function replacing(path: string, value: unknown): Changes {
  const replacement = operators()?.ForcedReplacement;
  return replacement ? { [path]: replacement.create(value) } : { [prefixed(path, "==")]: value };
}

export function deleting(path: string): Changes {
  const Deletion = operators()?.ForcedDeletion;
  return Deletion ? { [path]: new Deletion() } : { [prefixed(path, "-=")]: null };
}

/** Returns the update data that makes a path exactly `value`. Undefined deletes it. */
export function changeTo(path: string, stored: unknown, value: unknown): Changes {
  if (value === undefined) return stored === undefined ? {} : deleting(path);
  return foundry.utils.getType(stored) === "Object" ? replacing(path, value) : { [path]: value };
}

/** Returns true if the `changes` of an update hook set, replace or delete anything at, above or below `path`. */
export function changesPath(changes: object, path: string): boolean {
  let level = changes as Record<string, unknown>;
  for (const key of path.split(".")) {
    if (`==${key}` in level || `-=${key}` in level) return true;
    if (!(key in level)) return false;
    if (foundry.utils.getType(level[key]) !== "Object" || isOperator(level[key])) return true;
    level = level[key] as Record<string, unknown>;
  }
  return true;
}

function isOperator(value: unknown): boolean {
  const Operator = operators()?.DataFieldOperator;
  return !!Operator && value instanceof Operator;
}
