// Previews the changes in a file of rules before it is merged into the world's rules or replaces them.
import { importRules } from "../core/settings/import-rules";
import { checkFileSize } from "../core/settings/json";
import { afterImport, IMPORT_MODES, readRulesFile, type ImportMode } from "../core/settings/read-file";
import { readConfiguration } from "../core/settings/storage";
import { valueOf, type Actions } from "../foundry/actions";
import { Refusal, refuse } from "../foundry/notify";
import { openWindows } from "../foundry/open-windows";
import { templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { differencesTo, type Difference } from "./differences";
import { announceOnClose } from "./rule-changes";

/** Returns what the import would change, or the error that prevents it in this mode. */
function preview(text: string, mode: ImportMode): { changes?: Difference[]; fault?: string } {
  try {
    return { changes: differencesTo(afterImport(text, mode), { whole: mode === "replace" }) };
  } catch (error) {
    if (error instanceof Refusal) return { fault: error.message };
    throw error;
  }
}

async function readText(file: File): Promise<string> {
  checkFileSize(file.size);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    refuse("sharing.notUnicode");
  }
}

export class ImportPreview extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-import",
    position: { width: 620 },
    window: { title: stringKey("sharing.title"), icon: "fa-solid fa-file-import" },
  };

  static override PARTS = {
    changes: { template: templatePath("import") },
  };

  /** Refuses a file that cannot be read, and otherwise opens the preview. */
  static async show(file: File): Promise<void> {
    if (!game.user.isGM) refuse("config.gmOnly");
    const text = await readText(file);
    readRulesFile(text, readConfiguration());
    const { changes } = preview(text, "replace");
    const window = openWindows(ImportPreview)[0] ?? new ImportPreview();
    window.#file = { name: file.name, text };
    window.#mode = !changes || changes.some(({ isDeletion }) => isDeletion) ? "add" : "replace";
    await window.open();
  }

  #file = { name: "", text: "" };
  #mode: ImportMode = "add";

  protected view(): object {
    const modes = IMPORT_MODES.map((id) => ({
      id,
      label: t(`sharing.modes.${id}.label`),
      hint: t(`sharing.modes.${id}.hint`),
      chosen: id === this.#mode,
    }));
    return { modes, name: this.#file.name, ...preview(this.#file.text, this.#mode) };
  }

  protected override controls(): Actions {
    return {
      mode: (radio) => {
        this.#mode = IMPORT_MODES.find((id) => id === valueOf(radio)) ?? "add";
        return this.render();
      },
      cancel: () => this.close(),
      apply: async () => {
        announceOnClose(this);
        await importRules(this.#file.text, { mode: this.#mode });
        await this.close();
      },
    };
  }
}
