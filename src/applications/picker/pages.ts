// The picker renders every rule so that a search can find it, and hides those that are not on the current page.
import type { RuleId } from "../../core/rules/rule";
import { ENTRY } from "../search";

/** This page lists the rules that are on. Every other page is a topic's id or a section's `data-page`. */
export const WHAT_IS_ON = "on";

const AWAY = "hr-away";

/** `seenOn` has the rules for the page of rules that are on. Without a page, all topics are shown for a search. */
export function showPage(root: HTMLElement, page: string | undefined, seenOn: Set<RuleId>): void {
  for (const button of root.querySelectorAll<HTMLElement>("[data-turn-to]"))
    button.setAttribute("aria-current", String(button.dataset.turnTo === page));
  for (const section of root.querySelectorAll<HTMLElement>("[data-page]"))
    section.classList.toggle(AWAY, section.dataset.page !== page);
  for (const topic of root.querySelectorAll<HTMLElement>("[data-topic]")) {
    const isShown = (rule = ""): boolean =>
      !page || page === topic.dataset.topic || (page === WHAT_IS_ON && seenOn.has(rule));
    const rows = [...topic.querySelectorAll<HTMLElement>(ENTRY)];
    for (const row of rows) row.classList.toggle(AWAY, !isShown(row.dataset.rule));
    topic.classList.toggle(AWAY, !rows.some((row) => isShown(row.dataset.rule)));
  }
}
