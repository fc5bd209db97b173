import type { Message5e } from "../../dnd5e/documents";
import type { RuleId } from "../../rulebook/rule";
import { Card, type Posting } from "./card";

const card = new Card<{ rule: RuleId; text: string }>({
  kind: "announcement",
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "table/announcement",
  view: ({ text }) => ({ text }),
});

/** Posts a line of plain text under a rule's name. */
export function announce(
  rule: RuleId,
  text: string,
  posting: Omit<Posting, "summary"> = {},
): Promise<Message5e | undefined> {
  return card.post({ rule, text }, { ...posting, summary: text });
}
