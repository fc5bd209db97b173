// The handout describes this table's rules for everyone. The GM can also save it as a journal entry.
import { requireGM } from "../core/requests";
import { isOptionRelevant } from "../core/rules/options";
import { resolveRule, type RuleState } from "../core/rules/resolve";
import { findRule, ruleName, topics, type Rule } from "../core/rules/rule";
import { allSets, setName } from "../core/rules/sets";
import { readConfiguration } from "../core/settings/storage";
import type { Actions } from "../foundry/actions";
import { Flag, update } from "../foundry/flags";
import { notify, refuse } from "../foundry/notify";
import { printPage } from "../foundry/print";
import * as s from "../foundry/schema";
import { template, templatePath } from "../foundry/templates";
import { stringKey, t, withoutEnrichers } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { linesOf, optionLabel, optionText, summaryOf, variantName, variantText } from "./rule-text";
import { topicName } from "./rule-view";
import { connectSearch } from "./search";

const handoutFlag = new Flag("handout", s.boolean());
const pageTemplate = template("parts/handout-page");
const printTemplate = template("parts/handout-print");

/** Returns only the options that differ from their defaults. */
function optionsOf(rule: Rule, { variant, options }: RuleState): object[] {
  return Object.entries(rule.optionSpecs).flatMap(([key, spec]) => {
    const value = options[key] ?? spec.initial;
    if (!isOptionRelevant(spec, variant, options) || value === spec.initial) return [];
    return { label: optionLabel(rule, key), value: optionText(rule, key, value) };
  });
}

function entryOf(rule: Rule, state: RuleState, forGM: boolean): object {
  const { id } = rule;
  return {
    id,
    name: ruleName(id),
    off: !rule.on,
    summary: summaryOf(rule, state),
    details: linesOf(rule, "details", state),
    // All lines of an own rule's text are part of the rule, so the printed page includes them.
    printsDetails: !!rule.spec.text,
    howTo: linesOf(rule, "howTo", state),
    forGM: forGM && linesOf(rule, "forGM", state),
    ours: linesOf(rule, "ours", state),
    variant: state.variant && { name: variantName(id, state.variant), text: variantText(rule, state) },
    options: optionsOf(rule, state),
  };
}

/** The rule `also` is shown even if it is off, because an old card may link to it. */
function topicsInPlay({ also = "", forGM = false } = {}): object[] {
  const configuration = readConfiguration();
  return topics.flatMap(({ id, rules }) => {
    const shown = rules.filter((rule) => rule.on || rule.id === also);
    const entries = shown.map((rule) => entryOf(rule, resolveRule(rule, configuration), forGM));
    return shown.length ? { id, name: topicName(id), rules: entries } : [];
  });
}

/** Writes the handout to a journal entry that players can read. Saving again updates the same page. */
export async function saveHandout(): Promise<void> {
  requireGM(game.user);
  const name = t("handout.title");
  const text = { content: withoutEnrichers(pageTemplate({ topics: topicsInPlay() }).outerHTML) };
  const page = game.journal.contents.flatMap((entry) => entry.pages.find((each) => !!handoutFlag.get(each)) ?? [])[0];
  if (page) await update(page, { text });
  else {
    const pages = [{ name, type: "text", text, [handoutFlag.path]: true }];
    const contents: object = { pages, ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER } };
    await JournalEntry.create({ name, ...contents });
  }
  notify("info", t("handout.saved", { name: page?.parent?.name ?? name }));
}

let wanted: string | undefined;

export class Handout extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-handout",
    position: { width: 760, height: 680 },
    window: { title: stringKey("handout.title"), icon: "fa-solid fa-book-open" },
  };

  static override PARTS = {
    header: { template: templatePath("handout-header") },
    rules: { template: templatePath("handout"), scrollable: [""] },
  };

  /** Opens the handout, scrolled to a rule if one is given. */
  static async show(rule?: string | null): Promise<void> {
    if (rule !== undefined && rule !== null && !findRule(rule))
      refuse("handout.noSuchRule", { id: typeof rule === "string" ? rule : typeof rule });
    wanted = rule ?? undefined;
    await new Handout().open();
  }

  #query = "";

  protected view(): object {
    const { sets, ownSets } = readConfiguration();
    return {
      isGM: game.user.isGM,
      sets: allSets(ownSets)
        .filter(({ id }) => sets[id])
        .map(setName),
      topics: topicsInPlay({ also: wanted, forGM: game.user.isGM }),
    };
  }

  protected override controls(): Actions {
    return { save: saveHandout, print: () => printPage(printTemplate({ topics: topicsInPlay() })) };
  }

  protected override afterRender(): void {
    const entry = [...this.element.querySelectorAll<HTMLDetailsElement>("[data-rule]")].find(
      ({ dataset }) => dataset.rule === wanted,
    );
    wanted = undefined;
    if (entry) this.#query = "";
    const page = this.element.querySelector(".hr-handout");
    connectSearch(this.element, this.#query, (query) => (this.#query = query));
    if (!entry || !page) return;
    entry.classList.add("hr-found");
    entry.open = true;
    entry.querySelector("summary")?.focus({ preventScroll: true });
    page.scrollTop += entry.getBoundingClientRect().top - page.getBoundingClientRect().top;
  }
}
