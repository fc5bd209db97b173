// The card that says what a character has found out.
import { Card } from "../../core/cards/card";
import type { Consequence } from "../../core/consequences/consequence";
import type { Actor5e } from "../../dnd5e/documents";
import { ownerIds } from "../../foundry/messages";
import * as s from "../../foundry/schema";

const schema = s.object({
  rule: s.string(),
  text: s.string(),
  list: s.optional(s.list(s.string())),
  closing: s.optional(s.string()),
  /** Drawn for GMs only. */
  secret: s.optional(s.string()),
});

export type Findings = Omit<s.Infer<typeof schema>, "rule">;

const findingsCard = new Card({
  kind: "findings",
  schema,
  rule: ({ rule }) => rule,
  icon: "fa-magnifying-glass",
  template: "lore/findings",
  view: (findings) => ({ ...findings, secret: game.user.isGM && findings.secret }),
});

/** Tells a creature's players and the GMs. What to pass on is up to them. */
export function tell(consequence: Consequence, actor: Actor5e, findings: Findings): void {
  const posting = { summary: findings.text, speaker: actor, whisper: ownerIds(actor) };
  consequence.postCard(findingsCard, { ...findings, rule: consequence.rule ?? "" }, posting);
}
