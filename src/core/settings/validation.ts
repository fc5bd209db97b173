// Validation errors for data from a macro or a file. Each one says what is wrong and where.
import { refuse } from "../../foundry/notify";
import { listOf, t } from "../../foundry/text";

const MAX_QUOTED_LENGTH = 60;

export const shortened = (text: string): string => text.slice(0, MAX_QUOTED_LENGTH);

export function wrongValue(where: string, value: unknown, expected: string): never {
  const shown =
    typeof value === "object" && value !== null ? (Array.isArray(value) ? "[…]" : "{…}") : JSON.stringify(value);
  refuse("config.wrongValue", { where, value: shortened(String(shown)), expected });
}

export const unknownKey = (key: string, where: string, known: readonly string[]): never =>
  refuse("config.unknownKey", { key: shortened(key), where, known: listOf(known) || t("config.nothing") });

/** Returns an object's entries. It refuses any other value, and any key that is not in `known`. */
export function entriesOf(value: unknown, where: string, known?: readonly string[]): [string, unknown][] {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    wrongValue(where, value, t("config.expected.object"));
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  for (const [key] of entries) if (known && !known.includes(key)) unknownKey(key, where, known);
  return entries;
}
