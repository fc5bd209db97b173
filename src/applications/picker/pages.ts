// The picker holds every rule, so that a search finds it, and shows one page of them.
import type { RuleId } from "../../core/rules/rule";

/** The page of what is on. Each other page is a topic's id, or the `data-page` of a section. */
export const WHAT_IS_ON = "on";

const AWAY = "hr-away";

/** `seenOn` are the rules on the page of what is on. With no page, a search is under way and all topics show. */
export function showPage(root: HTMLElement, page: string | undefined, seenOn: Set<RuleId>): void {
  for (const button of root.querySelectorAll<HTMLElement>("[data-turn-to]"))
    button.setAttribute("aria-current", String(button.dataset.turnTo === page));
  for (const section of root.querySelectorAll<HTMLElement>("[data-page]"))
    section.classList.toggle(AWAY, section.dataset.page !== page);
  for (const topic of root.querySelectorAll<HTMLElement>("[data-topic]")) {
    const isShown = (rule = ""): boolean =>
      !page || page === topic.dataset.topic || (page === WHAT_IS_ON && seenOn.has(rule));
    const rows = [...topic.querySelectorAll<HTMLElement>("[data-rule]")];
    for (const row of rows) row.classList.toggle(AWAY, !isShown(row.dataset.rule));
    topic.classList.toggle(AWAY, !rows.some((row) => isShown(row.dataset.rule)));
  }
}
