import type { Message5e } from "../../dnd5e/documents";
import * as s from "../../foundry/schema";
import type { Consequence } from "../consequences/consequence";
import type { RuleId } from "../rules/rule";
import { Card, type PostOptions } from "./card";

const card = new Card({
  kind: "announcement",
  schema: s.object({ rule: s.string(), text: s.string() }),
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "table/announcement",
  view: ({ text }) => ({ text }),
});

export function announce(
  rule: RuleId,
  text: string,
  options: Omit<PostOptions, "summary"> = {},
): Promise<Message5e | undefined> {
  return card.post({ rule, text }, { ...options, summary: text });
}

export function planAnnouncement(
  consequence: Consequence,
  text: string,
  options: Omit<PostOptions, "summary"> = {},
  rule = consequence.rule ?? "",
): Consequence {
  consequence.postCard(card, { rule, text }, { ...options, summary: text });
  return consequence;
}
