// A file of rules, shown as a list of changes before it applies.
import type { Actions } from "../foundry/actions";
import { read } from "../foundry/lookup";
import { refuse } from "../foundry/notify";
import { templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { HouseWindow, openWindows } from "../foundry/window";
import { resolve, type Configuration } from "../rulebook/resolve";
import { allRules, findRule, ruleName, type Rule } from "../rulebook/rule";
import { allSets, setName } from "../rulebook/sets";
import { importRules } from "../play/requests/configure";
import { checkFileSize, readRulesFile } from "../rulebook/file";
import { readConfiguration } from "../rulebook/storage";
import { optionLabel, optionText, variantName } from "../rulebook/wording";
import { tellWhenClosed } from "./rule-changes";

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

function setChanges(current: Configuration, next: Configuration): Change[] {
  const sets = new Map(allSets([...current.ownSets, ...next.ownSets]).map((set) => [set.id, set]));
  const standing = ({ sets: ticked, ownSets }: Configuration, id: string): string =>
    allSets(ownSets).some((set) => set.id === id) ? onOrOff(!!ticked[id]) : t("sharing.absent");
  return [...sets].map(([id, set]) => ({ what: setName(set), from: standing(current, id), to: standing(next, id) }));
}

/** The table's own rules and the settings of dormant ones, as JSON by their names. A file replaces these too. */
function keptIn({ ownRules, rules }: Configuration): Map<string, string> {
  const own = ownRules.map((rule): [string, string] => [String(read(rule, "name")), JSON.stringify(rule)]);
  const dormant = Object.entries(rules)
    .filter(([id]) => !findRule(id) && !ownRules.some((rule) => read(rule, "id") === id))
    .map(([id, override]): [string, string] => [`${id} (${t("dormant.state")})`, JSON.stringify(override)]);
  return new Map([...own, ...dormant]);
}

function keptChanges(current: Configuration, next: Configuration): Change[] {
  const before = keptIn(current);
  const after = keptIn(next);
  for (const set of next.ownSets) {
    const old = current.ownSets.find(({ id }) => id === set.id);
    if (!old) continue;
    before.set(setName(set), JSON.stringify(old.rules));
    after.set(setName(set), JSON.stringify(set.rules));
  }
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((what) => before.get(what) !== after.get(what))
    .map((what) => ({
      what,
      from: t(before.has(what) ? "sharing.present" : "sharing.absent"),
      to: t(!after.has(what) ? "sharing.absent" : before.has(what) ? "sharing.other" : "sharing.present"),
    }));
}

function changesBetween(current: Configuration, next: Configuration): Change[] {
  const rules = allRules().flatMap((rule) => ruleChanges(rule, current, next));
  const all = [...setChanges(current, next), ...rules, ...keptChanges(current, next)];
  return all.filter(({ from, to }) => from !== to);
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
        tellWhenClosed(this);
        await importRules(this.#file.text);
        await this.close();
      },
    };
  }
}
