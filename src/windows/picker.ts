// The rule picker: every rule with its switch, variant and options. Each change is stored at once.
import { dataOf, isChecked, valueOf, type Actions } from "../foundry/actions";
import { refuse } from "../foundry/notify";
import { templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import type { ConfigurationChanges, RuleChanges } from "../rulebook/changes";
import { configure } from "../play/requests/configure";
import type { OptionValue } from "../rulebook/options";
import type { Configuration } from "../rulebook/resolve";
import { allRules, findRule, ruleName, topics, type Rule } from "../rulebook/rule";
import { stateOf, stoodDown } from "../rulebook/runner";
import { allSets, setHint, setName, setsHolding } from "../rulebook/sets";
import { choicesOf, optionLabel, summaryOf, variantName, variantText } from "../rulebook/wording";
import { exportRules } from "../rulebook/file";
import { readConfiguration } from "../rulebook/storage";
import { drawChart } from "./chart/chart";
import { Handout } from "./handout";
import { ImportPreview } from "./import";
import { sharedJobs, variantWithSets } from "./rule-view";
import { connectSearch } from "./search";
import { WorldCheck } from "./world-check";

function ruleView(rule: Rule, { sets, rules, ownSets }: Configuration): object {
  const { id, spec } = rule;
  const { on, variant, options } = stateOf(rule);
  return {
    id,
    on,
    variant,
    name: ruleName(id),
    summary: summaryOf(rule, { variant, options }),
    fault: stoodDown.get(id),
    overridden: id in rules,
    shared: sharedJobs(rule),
    sets: setsHolding(rule, ownSets).map((set) => ({ name: setName(set), enabled: sets[set.id] })),
    variants:
      variant && Object.fromEntries((spec.variants ?? []).map((other) => [other, variantWithSets(rule, other)])),
    variantText: variantText(rule, { variant, options }),
    options: Object.entries(rule.optionSpecs).map(([key, option]) => ({
      ...option,
      key,
      value: options[key],
      label: optionLabel(rule, key),
      choices: choicesOf(rule, key),
    })),
  };
}

function clashView(rule: Rule, { rules }: Configuration): object[] {
  const { id } = rule;
  const { on, clash, variant } = stateOf(rule);
  if (!on || !variant || !clash.length) return [];
  const chosen = rules[id]?.variant;
  const choices = clash.map((value) => ({ value, label: variantWithSets(rule, value), chosen: value === chosen }));
  return [{ id, choices, name: ruleName(id), undecided: !chosen && variantName(id, variant) }];
}

function optionValue(control: HTMLElement): OptionValue | null {
  if (control.matches('[type="checkbox"]')) return isChecked(control);
  if (!control.matches('[type="number"]')) return valueOf(control);
  return valueOf(control) === "" ? null : Number(valueOf(control));
}

export class RulePicker extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-picker",
    position: { width: 720, height: 760 },
    window: { title: stringKey("picker.title"), icon: "fa-solid fa-list-check" },
  };

  static override PARTS = {
    header: { template: templatePath("windows/picker-header") },
    rules: { template: templatePath("windows/picker-rules"), scrollable: [""] },
    footer: { template: templatePath("windows/picker-footer") },
  };

  #query = "";
  #formula = "1d8 + 4";

  override open(): Promise<void> {
    if (!game.user.isGM) refuse("config.gmOnly");
    return super.open();
  }

  protected view(): object {
    const configuration = readConfiguration();
    return {
      formula: this.#formula,
      sets: allSets(configuration.ownSets).map((set) => ({
        id: set.id,
        name: setName(set),
        hint: setHint(set),
        on: configuration.sets[set.id],
      })),
      count: t("picker.count", { on: allRules().filter((rule) => rule.on).length, all: allRules().length }),
      clashes: allRules().flatMap((rule) => clashView(rule, configuration)),
      topics: topics.map(({ id, rules }) => ({
        id,
        name: t(`topics.${id}`),
        rules: rules.map((rule) => ruleView(rule, configuration)),
      })),
    };
  }

  protected override controls(): Actions {
    const forRule = (changes: (control: HTMLElement, rule: Rule) => RuleChanges | null) => (control: HTMLElement) => {
      const rule = findRule(dataOf(control, "rule"));
      return rule && this.#change({ rules: { [rule.id]: changes(control, rule) } });
    };
    return {
      set: (control) => this.#change({ sets: { [dataOf(control, "set")]: isChecked(control) } }),
      // A switch that agrees with the sets goes back to following them.
      switch: forRule((control, rule) => ({
        on: isChecked(control) === stateOf(rule).held ? null : isChecked(control),
      })),
      variant: forRule((control) => ({ variant: valueOf(control) })),
      option: forRule((control) => ({ options: { [dataOf(control, "option")]: optionValue(control) } })),
      reset: forRule(() => null),
      check: () => new WorldCheck().open(),
      handout: () => Handout.show(),
      export: () =>
        foundry.utils.saveDataToFile(exportRules(), "application/json", `house-rules-${game.world.id}.json`),
      chooseFile: () => this.element.querySelector<HTMLElement>('[type="file"]')?.click(),
      import: async (input) => {
        const [file] = (input as HTMLInputElement).files ?? [];
        // Emptied, so that choosing the same file again is a change too.
        Object.assign(input, { value: "" });
        if (file) await ImportPreview.show(file);
      },
    };
  }

  protected override drawn(): void {
    connectSearch(this.element, this.#query, (query) => (this.#query = query));
    const box = this.element.querySelector<HTMLInputElement>(".hr-formula");
    if (!box) return;
    const chart = (): void =>
      this.element.querySelector(".hr-chart")?.replaceWith(drawChart((this.#formula = box.value)));
    box.oninput = chart;
    chart();
  }

  async #change(changes: ConfigurationChanges): Promise<void> {
    try {
      await configure(changes);
    } catch (error) {
      // Puts the control back to what is stored.
      void this.render();
      throw error;
    }
  }
}
