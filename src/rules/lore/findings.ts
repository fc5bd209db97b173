// The card that says what a character has found out.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { ownerIds } from "../../foundry/messages";
import type { RuleId } from "../../rulebook/rule";
import { Card } from "../../play/cards/card";

export interface Findings {
  rule: RuleId;
  text: string;
  list?: string[];
  closing?: string;
  /** Drawn for GMs only. */
  secret?: string;
}

const findingsCard = new Card<Findings>({
  kind: "findings",
  rule: ({ rule }) => rule,
  icon: "fa-magnifying-glass",
  template: "lore/findings",
  view: (findings) => ({ ...findings, secret: game.user.isGM && findings.secret }),
});

/** Tells a creature's players and the GMs. What to pass on is up to them. */
export const tell = (actor: Actor5e, findings: Findings): Promise<Message5e | undefined> =>
  findingsCard.post(findings, { summary: findings.text, speaker: actor, whisper: ownerIds(actor) });
