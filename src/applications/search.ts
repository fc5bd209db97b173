// Filters a list of rules without re-rendering it, so that the search box keeps its focus.
import { t } from "../foundry/text";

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
  node.hasChildNodes() ? [...node.childNodes].map(textOf).join(" ") : (node.textContent ?? "");

/** Hides each rule that does not match every word of the query, and each topic that is left empty. */
function filterRules(root: HTMLElement, query: string): void {
  const sought = wordsIn(query);
  for (const entry of root.querySelectorAll<HTMLElement>("[data-topic] [data-rule]")) {
    const words = sought.length ? withNumbersSpelt(wordsIn(`${entry.dataset.rule} ${textOf(entry)}`)) : [];
    entry.hidden = !sought.every((start) => words.some((word) => word.startsWith(start)));
  }
  for (const topic of root.querySelectorAll<HTMLElement>("[data-topic]")) {
    topic.hidden = !topic.querySelector("[data-rule]:not([hidden])");
  }
  const nothing = root.querySelector<HTMLElement>(".hr-no-match");
  if (nothing) nothing.hidden = !!root.querySelector("[data-topic]:not([hidden])");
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
  filterRules(root, query);
}
