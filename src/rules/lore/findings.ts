import { Card } from "../../core/cards/card";
import { linkRuleNames } from "../../core/cards/notes";
import type { Consequence } from "../../core/consequences/consequence";
import type { Actor5e } from "../../dnd5e/documents";
import { itemTab } from "../../dnd5e/sheets";
import { type Actions, bindActions } from "../../foundry/actions";
import { ownerIds } from "../../foundry/messages";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";

const schema = s.object({
  rule: s.string(),
  text: s.string(),
  list: s.optional(s.list(s.string())),
  closing: s.optional(s.string()),
  secret: s.optional(s.string()),
});

const findingsCard = new Card({
  kind: "findings",
  schema,
  rule: ({ rule }) => rule,
  icon: "fa-magnifying-glass",
  template: "lore/findings",
  view: (findings) => ({ ...findings, secret: game.user.isGM && findings.secret }),
});

/** Whispers what a creature has found out to its owners and the GMs. */
export function planFindingsCard(
  consequence: Consequence,
  actor: Actor5e,
  findings: Omit<s.Infer<typeof schema>, "rule">,
): void {
  const options = { summary: findings.text, speaker: actor, whisper: ownerIds(actor) };
  consequence.postCard(findingsCard, { ...findings, rule: consequence.rule ?? "" }, options);
}

export function addDescriptionPanel(itemSheet: HTMLElement, panel: HTMLElement, actions: Actions): void {
  itemTab(itemSheet, "description")?.prepend(markAsAdded(bindActions(linkRuleNames(panel), actions)));
}
