// Searching a list of rules without drawing it again, so that the search box keeps its focus.

const plain = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "");

/** Hides each `[data-rule]` that lacks a word of the query, and each `[data-topic]` that is left empty. */
function filterRules(root: HTMLElement, query: string): void {
  const words = plain(query).split(/\s+/);
  for (const entry of root.querySelectorAll<HTMLElement>("[data-topic] [data-rule]")) {
    const text = plain(`${entry.dataset.rule} ${entry.textContent}`);
    entry.hidden = !words.every((word) => text.includes(word));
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
