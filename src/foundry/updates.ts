// Replacing and deleting a key in an update: a prefix on the key in Foundry 13, an operator as the value in 14.
import type { Changes } from "./module";

interface Operators {
  DataFieldOperator: new () => object;
  ForcedDeletion: new () => object;
  ForcedReplacement: { create(value: unknown): object };
}

const operators = (): Operators | undefined => (foundry.data as { operators?: Operators }).operators;

const prefixed = (path: string, prefix: string): string => path.replace(/[^.]+$/, (key) => prefix + key);

/** Sets an object whole, where a plain update would merge it into the old one. */
function replacing(path: string, value: unknown): Changes {
  const replacement = operators()?.ForcedReplacement;
  return replacement ? { [path]: replacement.create(value) } : { [prefixed(path, "==")]: value };
}

export function deleting(path: string): Changes {
  const Deletion = operators()?.ForcedDeletion;
  return Deletion ? { [path]: new Deletion() } : { [prefixed(path, "-=")]: null };
}

/** The change that turns what is stored at a path into exactly `value`, or with undefined removes it. */
export function changeTo(path: string, stored: unknown, value: unknown): Changes {
  if (value === undefined) return stored === undefined ? {} : deleting(path);
  return foundry.utils.getType(stored) === "Object" ? replacing(path, value) : { [path]: value };
}

/** Whether the `changes` of an update hook set, replace or delete anything at, above or below `path`. */
export function touches(changes: object, path: string): boolean {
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
