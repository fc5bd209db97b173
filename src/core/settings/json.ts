// JSON text as people save, paste and type it.
import { reasonOf, refuse } from "../../foundry/notify";
import { bytesIn, checkFileSize } from "./size";

const CODE_FENCE = /^```\w*([^]*)```$/;

/** A string in straight quotes, a string in curly quotes, a space that JSON does not know, or a trailing comma. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[“„]([^“”„"]*)[”“"]|[^\S \t\r\n]|,(?=\s*[\]}])/g;

/** Undoes what typing, a chat program or a word processor does to the syntax. What is inside a string stays as it is. */
const withPlainSyntax = (text: string): string =>
  text
    .replace(CODE_FENCE, "$1")
    .replaceAll(TOKEN, (match: string, curly?: string) =>
      match.startsWith('"') ? match : curly === undefined ? " " : `"${curly}"`,
    );

export function readJSON(text: unknown): unknown {
  if (typeof text !== "string") refuse("sharing.notText");
  checkFileSize(bytesIn(text));
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(withPlainSyntax(text.trim()));
  } catch (error) {
    refuse("sharing.notJSON", { reason: reasonOf(error) });
  }
}

export const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));
