// A file can be too large for a request, so the GM who imports it also saves it.
import { refuse } from "../../foundry/notify";
import { enqueue } from "../requests";
import { pendingSwitches } from "../rules/runner";
import type { ImportMode } from "./read-file";
import { writeConfiguration } from "./storage";

/** Replaces the table's rules with the file's or, with the mode "add", merges the file into them. */
export async function importRules(text: string, options: { mode?: ImportMode } = {}): Promise<void> {
  if (!game.user.isGM) refuse("config.gmOnly");
  await enqueue(async () => {
    const { afterImport, importModeIn } = await import("./read-file");
    const mode = importModeIn(options);
    await writeConfiguration(afterImport(text, mode), { whole: mode === "replace" });
  });
  await pendingSwitches();
}
