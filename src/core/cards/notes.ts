// The line on a card that says which rule changed a roll, and why.
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf } from "../../dnd5e/messages";
import { flagCard, type MessageConfig } from "../../dnd5e/rolls";
import { bindActions, dataOf } from "../../foundry/actions";
import { Flag, storedFlags } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { repeatedTemplate } from "../../foundry/templates";
import { findRule, ruleName } from "../rules/rule";

const noteSchema = s.object({
  rule: s.string(),
  text: s.string(),
  /** Shown to GMs only. */
  secret: s.optional(s.boolean()),
});

export type Note = s.Infer<typeof noteSchema>;

export const notesFlag = new Flag("notes", s.list(noteSchema));

const notesTemplate = repeatedTemplate("table/notes");

let explain: ((rule: string) => unknown) | undefined;

/** Sets what a click on a rule's name does. */
export const explainRulesWith = (open: (rule: string) => unknown): void => void (explain = open);

/** Adds a note to the card that a roll or an activity is about to post. */
export function addNote(message: MessageConfig, note: Note): void {
  // Nothing has been stored yet, so these are the module's own and need no checking.
  const notes = (storedFlags(message.data)?.[notesFlag.key] ?? []) as Note[];
  const others = notes.filter(({ rule, text }) => rule !== note.rule || text !== note.text);
  flagCard(message, notesFlag, [...others, note]);
}

/** The change that adds notes to a message. */
export const withNotes = (message: Message5e, notes: Note[]): Changes => ({
  [notesFlag.path]: [...(notesFlag.get(message) ?? []), ...notes],
});

/** Notes as an element, for a card, a dialog or a sheet. */
export function renderNotes(notes: Note[]): HTMLElement {
  const element = notesTemplate({ notes: notes.map((note) => ({ ...note, name: ruleName(note.rule) })) });
  return linkRuleNames(element);
}

/** Makes each control with `data-hr-action="explain"` and `data-rule` lead to that rule's entry. */
export const linkRuleNames = (element: HTMLElement): HTMLElement =>
  bindActions(element, { explain: (control) => explain?.(dataOf(control, "rule")) });

export function showNotes(message: Message5e, card: HTMLElement): void {
  const stored = notesFlag.get(message);
  if (!stored) return;
  const notes = stored.filter((note) => findRule(note.rule) && (!note.secret || game.user.isGM));
  if (notes.length) bodyOf(card).append(renderNotes(notes));
}
