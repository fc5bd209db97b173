// A table's rules as a JSON file.
import { MODULE_ID } from "../foundry/module";
import { reasonOf, refuse } from "../foundry/notify";
import { applyChanges } from "./changes";
import { reconfigure } from "./configure";
import type { Configuration } from "./resolve";
import { FORMAT_VERSION, readConfiguration } from "./storage";

const MAX_FILE_BYTES = 1_000_000;

const NOTHING_ON: Configuration = { sets: { realms: false, sylvania: false, coromor: false, club: false }, rules: {} };

export function exportRules(): string {
  return `${JSON.stringify({ module: MODULE_ID, version: FORMAT_VERSION, ...readConfiguration() }, null, 2)}\n`;
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse("sharing.tooLarge");
}

function parseJSON(text: string): unknown {
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(text.trim());
  } catch (error) {
    refuse("sharing.notJSON", { reason: reasonOf(error) });
  }
}

/** The whole configuration that a file describes. Throws a refusal that names what is wrong with it. */
export function readRulesFile(text: string): Configuration {
  if (typeof text !== "string") refuse("sharing.notText");
  checkFileSize(text.length > MAX_FILE_BYTES ? text.length : new TextEncoder().encode(text).length);
  const { module, version, ...changes } = Object(parseJSON(text)) as Record<string, unknown>;
  if (module !== MODULE_ID) refuse("sharing.notOurs");
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) refuse("sharing.noVersion");
  if (version > FORMAT_VERSION) refuse("sharing.newer", { version, known: FORMAT_VERSION });
  return applyChanges(NOTHING_ON, changes);
}

/** Replaces the sets and every override with those of the file. */
export const importRules = (text: string): Promise<void> => reconfigure(() => readRulesFile(text));
