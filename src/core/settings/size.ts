// A world and a file have the same size limit, so that anything that can be saved can also be imported.
import { refuse } from "../../foundry/notify";
import type { Configuration } from "../rules/resolve";

export const MEGABYTE = 1_000_000;
export const MAX_MEGABYTES = 25;
/** This allows for the keys that a file has in addition to the configuration. */
const HEADER_BYTES = 500;

export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

const exportedBytes = (configuration: Configuration): number =>
  bytesIn(JSON.stringify(configuration, null, 2)) + HEADER_BYTES;

/** A world that is already over the limit may still be made smaller. */
export function checkStoredSize(next: Configuration, current: Configuration): void {
  const bytes = exportedBytes(next);
  if (bytes > MAX_MEGABYTES * MEGABYTE && bytes > exportedBytes(current))
    refuse("config.tooLarge", { megabytes: MAX_MEGABYTES });
}
