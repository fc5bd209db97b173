// Parses JSON as people really save, paste and type it.
import { reasonOf, refuse } from "../../foundry/notify";
import { bytesIn, MAX_MEGABYTES, MEGABYTE } from "./size";

/** A file in format 1 cannot contain own rules or own sets. */
const MAX_MEGABYTES_IN_FORMAT_1 = 1;

const CODE_FENCE = /^```\w*([^]*)```$/;

/** Matches a string in straight or curly quotes, a kind of space that JSON does not allow, or a trailing comma. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[“„]([^“”„"]*)[”“"]|[^\S \t\r\n]|,(?=\s*[\]}])/g;

/** Repairs what typing, a chat program or a word processor does to the syntax. Strings are left unchanged. */
const withPlainSyntax = (text: string): string =>
  text
    .replace(CODE_FENCE, "$1")
    .replaceAll(TOKEN, (match: string, curly?: string) =>
      match.startsWith('"') ? match : curly === undefined ? " " : `"${curly}"`,
    );

export function checkFileSize(bytes: number, format?: number): void {
  const megabytes = format === 1 ? MAX_MEGABYTES_IN_FORMAT_1 : MAX_MEGABYTES;
  if (bytes > megabytes * MEGABYTE) refuse("sharing.tooLarge", { megabytes });
}

export function readJSON(text: unknown): unknown {
  if (typeof text !== "string") refuse("sharing.notText");
  checkFileSize(bytesIn(text));
  try {
    // Trimming also removes a byte-order mark.
    return JSON.parse(withPlainSyntax(text.trim()));
  } catch (error) {
    refuse("sharing.notJSON", { reason: reasonOf(error) });
  }
}

export const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));
