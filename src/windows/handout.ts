// This table's rules as they are configured, for anyone to read, and for the GM to save as a journal entry.
import type { Actions } from "../foundry/actions";
import { Flag, update } from "../foundry/flags";
import { notify } from "../foundry/notify";
import { template, templatePath } from "../foundry/templates";
import { stringKey, t } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { ruleName, topics, type Rule } from "../rulebook/rule";
import { allSets, setName } from "../rulebook/sets";
import { readConfiguration } from "../rulebook/storage";
import { requireGM } from "../play/requests/request";
import { linesOf, optionLabel, optionText, summaryOf, variantName, variantText } from "../rulebook/wording";
import { connectSearch } from "./search";
import * as s from "../foundry/schema";

const handoutFlag = new Flag("handout", s.boolean());
const pageTemplate = template("windows/handout-page");

function entryOf(rule: Rule): object {
  const { id, variant, options } = rule;
  return {
    id,
    name: ruleName(id),
    summary: summaryOf(rule),
    details: linesOf(rule, "details"),
    howTo: linesOf(rule, "howTo"),
    ours: linesOf(rule, "ours"),
    variant: variant && { name: variantName(id, variant), text: variantText(rule) },
    options: Object.entries(options).map(([key, value]) => ({
      label: optionLabel(rule, key),
      value: optionText(rule, key, value),
    })),
  };
}

/** `also` is shown even while it is off, since an old card may lead to it. */
function topicsInPlay(also?: string): { id: string; name: string; rules: object[] }[] {
  return topics.flatMap(({ id, rules }) => {
    const shown = rules
      .filter((rule) => rule.on || rule.id === also)
      .map((rule) => ({ ...entryOf(rule), off: !rule.on }));
    return shown.length ? { id, name: t(`topics.${id}`), rules: shown } : [];
  });
}

/** For a GM: writes the handout to a journal entry that players can read. Saving again renews that entry's page. */
export async function saveHandout(): Promise<void> {
  requireGM(game.user);
  const name = t("handout.title");
  const text = { content: pageTemplate({ topics: topicsInPlay() }).outerHTML };
  const page = game.journal.contents.flatMap((entry) => entry.pages.find((each) => !!handoutFlag.get(each)) ?? [])[0];
  if (page) await update(page, { text });
  else {
    const pages = [{ name, type: "text", text, [handoutFlag.path]: true }];
    await JournalEntry.create({
      name,
      pages,
      ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    } as never);
  }
  notify("info", t("handout.saved", { name: page?.parent?.name ?? name }));
}

let wanted: string | undefined;

export class Handout extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-handout",
    position: { width: 620, height: 720 },
    window: { title: stringKey("handout.title"), icon: "fa-solid fa-book-open" },
  };

  static override PARTS = {
    header: { template: templatePath("windows/handout-header") },
    rules: { template: templatePath("windows/handout"), scrollable: [""] },
  };

  /** Opens the handout, at one rule's entry if that is given. */
  static show(rule?: string): Promise<void> {
    wanted = rule;
    return new Handout().open();
  }

  #query = "";

  protected view(): object {
    const { sets, ownSets } = readConfiguration();
    return {
      isGM: game.user.isGM,
      sets: allSets(ownSets)
        .filter(({ id }) => sets[id])
        .map(setName),
      topics: topicsInPlay(wanted),
    };
  }

  protected override controls(): Actions {
    return { save: saveHandout };
  }

  protected override drawn(): void {
    const entry = [...this.element.querySelectorAll<HTMLElement>("[data-rule]")].find(
      ({ dataset }) => dataset.rule === wanted,
    );
    wanted = undefined;
    if (entry) this.#query = "";
    const page = this.element.querySelector(".hr-handout");
    connectSearch(this.element, this.#query, (query) => (this.#query = query));
    if (!entry || !page) return;
    entry.classList.add("hr-found");
    entry.focus({ preventScroll: true });
    page.scrollTop += entry.getBoundingClientRect().top - page.getBoundingClientRect().top;
  }
}
