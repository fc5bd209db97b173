// A file can be too large for a request, so the GM who imports it also saves it.
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { enqueue } from "../requests";
import { pendingSwitches } from "../rules/runner";
import { writeConfiguration } from "./storage";
import { entriesOf, wrongValue } from "./validation";

export const IMPORT_MODES = ["add", "replace"] as const;

export type ImportMode = (typeof IMPORT_MODES)[number];

/** A misspelt option is refused, because the default mode replaces everything. */
function modeIn(options: unknown): ImportMode {
  const { mode = "replace" } = Object.fromEntries(entriesOf(options, "options", ["mode"]));
  return (
    IMPORT_MODES.find((known) => known === mode) ??
    wrongValue("options.mode", mode, t("config.expected.choice", { choices: IMPORT_MODES.join(", ") }))
  );
}

/** Replaces the table's rules with the file's or, with the mode "add", merges the file into them. */
export async function importRules(text: string, options: { mode?: ImportMode } = {}): Promise<void> {
  if (!game.user.isGM) refuse("config.gmOnly");
  const mode = modeIn(options);
  await enqueue(async () => {
    const { afterImport } = await import("./read-file");
    await writeConfiguration(afterImport(text, mode), { whole: mode === "replace" });
  });
  await pendingSwitches();
}
