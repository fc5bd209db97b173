// Updates a large flag by sending only the keys that changed.
import { storedFlags, type Flag, type Flagged } from "./flags";
import type { Changes } from "./module";
import { changeTo } from "./updates";

const isObject = (value: unknown): value is Changes => foundry.utils.getType(value) === "Object";

function differences(path: string, stored: unknown, wanted: unknown): Changes {
  if (!isObject(stored) || !isObject(wanted))
    return JSON.stringify(stored) === JSON.stringify(wanted) ? {} : changeTo(path, stored, wanted);
  const keys = new Set([...Object.keys(stored), ...Object.keys(wanted)]);
  return Object.assign({}, ...[...keys].map((key) => differences(`${path}.${key}`, stored[key], wanted[key])));
}

/** Works like `flag.change`, but leaves out unchanged keys. An array is always sent whole. */
export function patchOf<Value>(flag: Flag<Value>, document: Flagged, value: Value): Changes {
  if (flag.get(document) === undefined) return flag.change(document, value);
  return differences(flag.path, storedFlags(document)?.[flag.key], value);
}
