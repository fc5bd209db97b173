import type { Message5e } from "../../dnd5e/documents";
import type { RuleId } from "../../rulebook/rule";
import * as s from "../../foundry/schema";
import type { Consequence } from "../consequences/consequence";
import { Card, type Posting } from "./card";

const card = new Card({
  kind: "announcement",
  schema: s.object({ rule: s.string(), text: s.string() }),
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

/** Makes a line of plain text the card of a consequence. */
export function announceIn(
  consequence: Consequence,
  text: string,
  posting: Omit<Posting, "summary"> = {},
  rule = consequence.rule ?? "",
): Consequence {
  consequence.tell(card, { rule, text }, { ...posting, summary: text });
  return consequence;
}
