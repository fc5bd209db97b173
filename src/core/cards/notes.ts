// A note is a line on a chat card that says which rule changed a roll, and why.
import * as s from "../../foundry/schema";
import { showHits } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf, messageKindOf } from "../../dnd5e/messages";
import { attackOn } from "../../dnd5e/roll-cards";
import { resultChangesOf } from "../../dnd5e/roll-results";
import { flagCard, type MessageConfig } from "../../dnd5e/rolls";
import { bindActions, dataOf } from "../../foundry/actions";
import { Flag, storedFlags } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { repeatedTemplate } from "../../foundry/templates";
import { findRule, ruleName } from "../rules/rule";

const noteSchema = s.object({
  rule: s.string(),
  text: s.string(),
  /** Only GMs see a secret note. */
  secret: s.optional(s.boolean()),
});

export type Note = s.Infer<typeof noteSchema>;

export const notesFlag = new Flag("notes", s.list(noteSchema));

const notesTemplate = repeatedTemplate("table/notes");

let explain: ((rule: string) => unknown) | undefined;

export const explainRulesWith = (open: (rule: string) => unknown): void => void (explain = open);

/** Adds a note to the message that a roll or an activity is about to create. */
export function addNote(message: MessageConfig, note: Note): void {
  // The message is not stored yet, so these notes are the module's own and need no validation.
  const notes = (storedFlags(message.data)?.[notesFlag.key] ?? []) as Note[];
  const others = notes.filter(({ rule, text }) => rule !== note.rule || text !== note.text);
  flagCard(message, notesFlag, [...others, note]);
}

/** Returns the update data that adds notes to a message. */
export const withNotes = (message: Message5e, notes: Note[]): Changes => ({
  [notesFlag.path]: [...(notesFlag.get(message) ?? []), ...notes],
});

export function renderNotes(notes: Note[]): HTMLElement {
  const element = notesTemplate({ notes: notes.map((note) => ({ ...note, name: ruleName(note.rule) })) });
  return linkRuleNames(element);
}

/** Makes a click on a rule's name open that rule's description. */
export const linkRuleNames = (element: HTMLElement): HTMLElement =>
  bindActions(element, { explain: (control) => explain?.(dataOf(control, "rule")) });

/** A changed result has its notes on the roll, so that a reroll does not keep them. */
export const notesOn = (message: Message5e): Note[] => [
  ...resultChangesOf(messageKindOf(message) === "usage" ? attackOn(message) : message.rolls[0]),
  ...(notesFlag.get(message) ?? []),
];

export function showNotes(message: Message5e, card: HTMLElement): void {
  const stored = notesOn(message);
  if (stored.some((note) => "stage" in note)) showHits(message, card);
  const notes = stored.filter((note) => findRule(note.rule) && (!note.secret || game.user.isGM));
  if (notes.length) bodyOf(card).append(renderNotes(notes));
}
