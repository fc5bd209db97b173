// Filters a list of rules without re-rendering it, so that the search box keeps its focus.
import { hasString, t } from "../foundry/text";

/** An entry is a rule, a recipe or one of dnd5e's settings. */
const ENTRY = ":is([data-rule], [data-result])";
const PART = "[data-words]";
const SHORTEST_STEM = 3;

const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Options put digits in a rule's text, but people may search for the word, so "10" also matches "ten". */
function withNumbersSpelt(words: string[]): string[] {
  const spelt = wordsIn(t("numberWords"));
  return [...words, ...words.flatMap((word) => spelt[Number(word)] ?? [])];
}

/** The text is joined with spaces, because adjacent elements may have none between them. */
const textOf = (node: Node): string =>
  node.hasChildNodes()
    ? [...node.childNodes]
        .filter((child) => !(child as HTMLElement).dataset?.words)
        .map(textOf)
        .join(" ")
    : (node.textContent ?? "");

/** Returns the other names that GMs use for a rule, an option or a recipe. */
export const aliasesOf = (key: string): string => (hasString(`${key}.aliases`) ? t(`${key}.aliases`) : "");

/** Words such as "the" are dropped, and so are plural endings, because a word only has to begin with what is left. */
function wordsSought(query: string): string[] {
  const [all, ignored] = [wordsIn(query), wordsIn(t("searching.ignored"))];
  const kept = all.filter((word) => !ignored.includes(word));
  return (kept.length ? kept : all).map((word) => {
    const ending = wordsIn(t("searching.endings")).find(
      (each) => word.endsWith(each) && word.length - each.length >= SHORTEST_STEM,
    );
    return ending ? word.slice(0, -ending.length) : word;
  });
}

const wordsOf = (element: HTMLElement): string[] =>
  withNumbersSpelt(wordsIn(`${element.dataset.rule ?? ""} ${element.dataset.aliases ?? ""} ${textOf(element)}`));

const countFound = (sought: string[], words: string[]): number =>
  sought.filter((start, index) => {
    // Only the last word may still be being typed. Otherwise the "yo" of "yo-yo" would find "you".
    const isWhole = start.length < SHORTEST_STEM && index < sought.length - 1;
    return words.some((word) => (isWhole ? word === start : word.startsWith(start)));
  }).length;

/** A variant or an option is shown under its rule if it matches some of the query, and the rule's name matches the rest. */
function filterEntry(entry: HTMLElement, sought: string[], least: number): void {
  const name = wordsIn(entry.querySelector(".hr-rule-title")?.textContent ?? "");
  const parts = [...entry.querySelectorAll<HTMLElement>(PART)];
  for (const part of parts) {
    const words = wordsIn(part.dataset.words ?? "");
    part.hidden = countFound(sought, name) >= least || countFound(sought, [...name, ...words]) < least;
  }
  entry.hidden = sought.length > 0 && parts.every(({ hidden }) => hidden) && countFound(sought, wordsOf(entry)) < least;
}

/** Shows the entries that match every word of the query. If there are none, it says so and shows those that lack one. */
function filterRules(root: HTMLElement, query: string): void {
  const sought = wordsSought(query);
  const entries = [...root.querySelectorAll<HTMLElement>(`[data-topic] ${ENTRY}`)];
  for (const entry of entries) filterEntry(entry, sought, sought.length);
  const isFound = entries.some(({ hidden }) => !hidden);
  if (!isFound && sought.length > 1) for (const entry of entries) filterEntry(entry, sought, sought.length - 1);
  for (const topic of root.querySelectorAll<HTMLElement>("[data-topic]"))
    topic.hidden = !topic.querySelector(`${ENTRY}:not([hidden])`);
  root.querySelector(".hr-no-match")?.toggleAttribute("hidden", isFound);
}

/** Connects the window's search box and applies the query. */
export function connectSearch(root: HTMLElement, query: string, onInput: (query: string) => void): void {
  const box = root.querySelector<HTMLInputElement>('input[type="search"]');
  if (!box) return;
  box.value = query;
  box.oninput = () => {
    onInput(box.value);
    filterRules(root, box.value);
  };
  if (query) filterRules(root, query);
}
