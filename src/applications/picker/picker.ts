import { isSame } from "../../core/consequences/writes/kind";
import { findRule, topics, type Rule, type RuleId } from "../../core/rules/rule";
import { enabledRules, undecidedConflicts } from "../../core/rules/runner";
import { allSets, setHint, setName } from "../../core/rules/sets";
import type { ConfigurationChanges, RuleChanges } from "../../core/settings/changes";
import { configure } from "../../core/settings/configure";
import { exportRules } from "../../core/settings/export-file";
import { MAX_NAME_LENGTH } from "../../core/settings/own-sets";
import { readConfiguration } from "../../core/settings/storage";
import { WorldCheck } from "../../diagnostics/world-check";
import { systemRuleSettings } from "../../dnd5e/rule-settings";
import { dataOf, isChecked, type Actions } from "../../foundry/actions";
import { refuse, showFailure } from "../../foundry/notify";
import { templatePath } from "../../foundry/templates";
import { listOf, stringKey, t } from "../../foundry/text";
import { HouseWindow } from "../../foundry/window";
import { LIMITS } from "../../own-rules/format";
import { RECIPES } from "../../rules/recipes";
import { renderChart } from "../chart/chart";
import { Handout } from "../handout";
import { ImportPreview } from "../import";
import { announceOnClose } from "../rule-changes";
import { topicName } from "../rule-view";
import { aliasesOf, connectSearch } from "../search";
import { buttonsOf, openForm } from "./buttons";
import {
  backToSets,
  checkFormula,
  chooseOption,
  choosePart,
  chooseSide,
  chooseSwitch,
  chooseVariant,
  reportRetyping,
} from "./choices";
import { conflictViews } from "./conflicts";
import { dormantActions, dormantView } from "./dormant";
import { ownSetActions, ownSetsView } from "./own-sets";
import { recipeActions, recipeViews } from "./recipe-rows";
import { ruleView } from "./rows";

const DEFAULT_FORMULA = "1d8 + 4";
/** This page lists the rules that are on. Every other page is a topic's id or is named in the templates. */
const WHAT_IS_ON = "on";
/** A search renders every rule and recipe once, and then hides those that do not match. */
const SEARCH = "search";

export class RulePicker extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-picker",
    position: { width: 880, height: 680 },
    window: { title: stringKey("picker.title"), icon: "fa-solid fa-list-check" },
  };

  static override PARTS = {
    header: { template: templatePath("picker-header") },
    rules: {
      template: templatePath("picker-rules"),
      templates: ["picker-rule", "picker-option", "picker-pages", "picker-recipes"].map((name) => templatePath(name)),
      scrollable: [".hr-picker-page", ".hr-picker-nav"],
    },
    footer: { template: templatePath("picker-footer") },
  };

  #query = "";
  #formula = DEFAULT_FORMULA;
  #page = topics[0]?.id;
  #on: RuleId[] = [];
  /**
   * A rule that is switched off stays on the page of active rules until the GM leaves it, so a misclick is easy to fix.
   */
  #seenOn = new Set<RuleId>();
  #undecided: string[] = [];
  /** A selector for the option that gets the focus once it is rendered. */
  #optionSought = "";

  override open(): Promise<void> {
    if (!game.user.isGM) refuse("config.gmOnly");
    return super.open();
  }

  get #shownPage(): string | undefined {
    return this.#query.trim() ? SEARCH : this.#page;
  }

  protected view(): object {
    const configuration = readConfiguration();
    const page = this.#shownPage;
    const isListed = (topic: string, rule = ""): boolean =>
      page === SEARCH || page === topic || (page === WHAT_IS_ON && this.#seenOn.has(rule));
    const conflicts = conflictViews();
    this.#on = enabledRules(configuration).map(({ id }) => id);
    this.#seenOn = new Set([...this.#seenOn, ...this.#on]);
    return {
      page,
      formula: this.#formula,
      sets: allSets(configuration.ownSets)
        .toSorted((a, b) => Number(!!b.isForNewcomers) - Number(!!a.isForNewcomers))
        .map((set) => ({ id: set.id, name: setName(set), hint: setHint(set), on: configuration.sets[set.id] })),
      buttons: buttonsOf(),
      count: this.#on.length,
      clashes: conflicts,
      clashNames: listOf([...new Set(conflicts.map(({ ruleName }) => ruleName))]),
      isUndecided: conflicts.some(({ isDecided }) => !isDecided),
      topics: topics
        .filter(({ rules }) => rules.length)
        .map(({ id, rules }) => ({
          id,
          name: topicName(id),
          count: t("picker.count", {
            on: rules.filter((rule) => this.#on.includes(rule.id)).length,
            all: rules.length,
          }),
          rules: rules
            .filter((rule) => isListed(id, rule.id))
            .map((rule) => ruleView(rule, configuration, page === SEARCH)),
        })),
      recipeCount: Object.keys(RECIPES).length,
      recipes: isListed("recipes") && recipeViews(),
      systemSettings:
        page === SEARCH &&
        systemRuleSettings().map((setting) => ({
          ...setting,
          aliases: aliasesOf(`systemSettings.${setting.key}`),
        })),
      ownSets: ownSetsView(configuration),
      maxNameLength: MAX_NAME_LENGTH,
      dormant: dormantView(configuration),
    };
  }

  protected override controls(): Actions {
    const forRule = (choose: (control: HTMLElement, rule: Rule) => RuleChanges) => (control: HTMLElement) => {
      const rule = findRule(dataOf(control, "rule"));
      return rule && this.#change(() => ({ rules: { [rule.id]: choose(control, rule) } }));
    };
    return {
      ...ownSetActions,
      ...dormantActions,
      ...recipeActions,
      usePart: async (button) => {
        const [rule, option] = [dataOf(button, "rule"), dataOf(button, "part-option")];
        this.#optionSought = option && `[data-rule="${rule}"] [data-option="${option}"]`;
        await forRule(choosePart)(button);
      },
      openSetting: (button) =>
        systemRuleSettings()
          .find(({ key }) => key === dataOf(button, "result"))
          ?.open(),
      writeSought: () =>
        openForm({ name: this.#query.trim().capitalize().slice(0, LIMITS.name), when: "before-attack" }),
      set: (control) => this.#change(() => ({ sets: { [dataOf(control, "set")]: isChecked(control) } })),
      switch: forRule(chooseSwitch),
      variant: forRule(chooseVariant),
      option: forRule(chooseOption),
      side: forRule(chooseSide),
      reset: forRule(backToSets),
      turnTo: (button) => this.turnTo(dataOf(button, "turn-to")),
      button: (button) =>
        buttonsOf(findRule(dataOf(button, "rule")))
          .find(({ id }) => id === dataOf(button, "button"))
          ?.run(),
      check: () => new WorldCheck().open(),
      handout: () => Handout.show(),
      export: () =>
        foundry.utils.saveDataToFile(exportRules(), "application/json", `house-rules-${game.world.id}.json`),
      chooseFile: () => this.element.querySelector<HTMLElement>('[type="file"]')?.click(),
      import: async (input) => {
        const [file] = (input as HTMLInputElement).files ?? [];
        // The input is cleared, so that choosing the same file again fires another change event.
        Object.assign(input, { value: "" });
        if (file) await ImportPreview.show(file);
      },
    };
  }

  /** Shows a page, scrolled to the top. */
  async turnTo(page: string): Promise<void> {
    this.#page = page;
    this.#query = "";
    this.#seenOn = new Set(this.#on);
    await this.render({ parts: ["rules"] });
    const list = this.element?.querySelector(".hr-picker-page");
    if (list) list.scrollTop = 0;
  }

  protected override afterRender(): void {
    announceOnClose(this);
    connectSearch(this.element, this.#query, (query) => this.#search(query));
    this.#showNewConflicts();
    this.#focusOptionSought();
    const typed = 'input[data-hr-action="option"]:not([type="checkbox"])';
    this.element.querySelectorAll<HTMLInputElement>(typed).forEach(reportRetyping);
    for (const field of this.element.querySelectorAll<HTMLElement>(".hr-formula-option")) {
      field.oninput = () => checkFormula(field);
      checkFormula(field);
    }
    const box = this.element.querySelector<HTMLInputElement>(".hr-formula");
    if (!box) return;
    box.oninput = () => this.#chart(box.value).catch(showFailure);
    this.#chart(box.value).catch(showFailure);
  }

  #focusOptionSought(): void {
    const option = this.#optionSought && this.element.querySelector(this.#optionSought);
    if (!option) return;
    this.#optionSought = "";
    option.closest("details")?.toggleAttribute("open", true);
    option.querySelector<HTMLElement>("input, select")?.focus();
  }

  /** The conflicts are at the top of a page that may be scrolled down. */
  #showNewConflicts(): void {
    const known = this.#undecided;
    this.#undecided = undecidedConflicts();
    const panel = this.element.querySelector<HTMLDetailsElement>(".hr-clashes");
    if (!panel?.parentElement || this.#undecided.every((key) => known.includes(key))) return;
    panel.open = true;
    panel.parentElement.scrollTop = 0;
  }

  #search(query: string): void {
    const before = this.#shownPage;
    this.#query = query;
    if (this.#shownPage !== before) void this.render({ parts: ["rules"] });
  }

  async #chart(formula: string): Promise<void> {
    this.#formula = formula;
    const chart = await renderChart(formula);
    if (formula === this.#formula) this.element?.querySelector(".hr-chart")?.replaceWith(chart);
  }

  async #change(changes: () => ConfigurationChanges): Promise<void> {
    const before = readConfiguration();
    try {
      await configure(changes());
    } finally {
      // A stored change re-renders every window. If there was none, the control must be reset here.
      if (isSame(before, readConfiguration())) void this.render();
    }
  }
}
