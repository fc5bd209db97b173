// A file of rules, shown as a list of changes before it applies.
import type { Actions } from "../foundry/actions";
import { refuse } from "../foundry/notify";
import { templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { HouseWindow, openWindows } from "../foundry/window";
import { resolve, type Configuration } from "../rulebook/resolve";
import { allRules, ruleName, type Rule } from "../rulebook/rule";
import { allSets, setName } from "../rulebook/sets";
import { importRules } from "../play/requests/configure";
import { checkFileSize, readRulesFile } from "../rulebook/file";
import { readConfiguration } from "../rulebook/storage";
import { optionLabel, optionText, variantName } from "../rulebook/wording";

interface Change {
  what: string;
  from: string;
  to: string;
}

const onOrOff = (on: boolean): string => t(on ? "sharing.on" : "sharing.off");

function ruleChanges(rule: Rule, current: Configuration, next: Configuration): Change[] {
  const { id } = rule;
  const name = ruleName(id);
  const change = (what: string, read: (configuration: Configuration) => string): Change => ({
    what,
    from: read(current),
    to: read(next),
  });
  const state = (configuration: Configuration): ReturnType<typeof resolve> => resolve(rule, configuration);
  const standing = (configuration: Configuration): string => {
    const { on, variant } = state(configuration);
    const words = on && variant ? variantName(id, variant) : onOrOff(on);
    return configuration.rules[id]?.on === undefined ? words : t("sharing.forced", { state: words });
  };
  const options = Object.keys(rule.optionSpecs).map((key) =>
    change(`${name}: ${optionLabel(rule, key)}`, (configuration) =>
      optionText(rule, key, state(configuration).options[key] ?? ""),
    ),
  );
  return [change(name, standing), ...options];
}

function changesBetween(current: Configuration, next: Configuration): Change[] {
  const sets = allSets(next.ownSets).map((set) => ({
    what: setName(set),
    from: onOrOff(!!current.sets[set.id]),
    to: onOrOff(!!next.sets[set.id]),
  }));
  return [...sets, ...allRules().flatMap((rule) => ruleChanges(rule, current, next))].filter(
    ({ from, to }) => from !== to,
  );
}

export class ImportPreview extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-import",
    position: { width: 560 },
    window: { title: stringKey("sharing.title"), icon: "fa-solid fa-file-import" },
  };

  static override PARTS = { changes: { template: templatePath("windows/import") } };

  /** Refuses a file that cannot be applied, and otherwise shows what it would change. */
  static async show(file: File): Promise<void> {
    if (!game.user.isGM) refuse("config.gmOnly");
    checkFileSize(file.size);
    const text = await foundry.utils.readTextFromFile(file);
    readRulesFile(text);
    const preview = openWindows(ImportPreview)[0] ?? new ImportPreview();
    preview.#file = { name: file.name, text };
    await preview.open();
  }

  #file = { name: "", text: "" };

  protected view(): object {
    return { name: this.#file.name, changes: changesBetween(readConfiguration(), readRulesFile(this.#file.text)) };
  }

  protected override controls(): Actions {
    return {
      cancel: () => this.close(),
      apply: async () => {
        await this.close();
        await importRules(this.#file.text);
      },
    };
  }
}
