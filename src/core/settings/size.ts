// One limit for what a world stores and what a file holds, so that whatever can be saved can be imported.
import { refuse } from "../../foundry/notify";
import type { Configuration } from "../rules/resolve";

const MEGABYTE = 1_000_000;
const MAX_MEGABYTES = 25;
/** A file of format 1 holds no rules or sets of the table's own. */
const MAX_MEGABYTES_IN_FORMAT_1 = 1;
/** For the keys that a file has beyond the configuration. */
const HEADER_BYTES = 500;

export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

export function checkFileSize(bytes: number, format?: number): void {
  const megabytes = format === 1 ? MAX_MEGABYTES_IN_FORMAT_1 : MAX_MEGABYTES;
  if (bytes > megabytes * MEGABYTE) refuse("sharing.tooLarge", { megabytes });
}

const exportedBytes = (configuration: Configuration): number =>
  bytesIn(JSON.stringify(configuration, null, 2)) + HEADER_BYTES;

/** A world that is over the limit already can still be made smaller. */
export function checkStoredSize(next: Configuration, current: Configuration): void {
  const bytes = exportedBytes(next);
  if (bytes > MAX_MEGABYTES * MEGABYTE && bytes > exportedBytes(current))
    refuse("config.tooLarge", { megabytes: MAX_MEGABYTES });
}
