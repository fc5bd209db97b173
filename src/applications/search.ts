// Searching a list of rules without drawing it again, so that the search box keeps its focus.
import { t } from "../foundry/text";

const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Options put figures in a rule's text, where people may look for the word: "10" is also "ten". */
function withNumbersSpelt(words: string[]): string[] {
  const spelt = wordsIn(t("numberWords"));
  return [...words, ...words.flatMap((word) => spelt[Number(word)] ?? [])];
}

/** Element by element, as two that adjoin may have no space between them. */
const textOf = (node: Node): string =>
  node.hasChildNodes() ? [...node.childNodes].map(textOf).join(" ") : (node.textContent ?? "");

/** Hides each `[data-rule]` in which no word begins with one of the query's, and each `[data-topic]` left empty. */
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

/** Makes the window's search box work, and applies what it holds. */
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
