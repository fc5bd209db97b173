// Calls the public hooks that tell macros and modules what a rule did. A user only gets those for cards they can see.
import type { Message5e } from "../../dnd5e/documents";
import { callHook, listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { consequenceFlag } from "../consequences/record";
import { summaryOfCard } from "./card";
import { notesFlag, notesOn, type Note } from "./notes";

/** The number of each card's notes that are not new to this client. */
const knownNotes = new WeakMap<Message5e, number>();

const markNotesAsKnown = (message: Message5e): unknown => knownNotes.set(message, notesFlag.get(message)?.length ?? 0);

function callCardHook(hook: "applied" | "undone", message: Message5e, rule: string | undefined, text: string): void {
  if (!message.isContentVisible) return;
  callHook(`house-rules-5e.${hook}`, {
    rule: rule ?? null,
    text,
    message,
    actor: message.getAssociatedActor() ?? null,
  });
}

function reportNotes(message: Message5e, notes: Note[]): void {
  for (const { rule, text, secret } of notes)
    if (!secret || game.user.isGM) callCardHook("applied", message, rule, text);
  markNotesAsKnown(message);
}

function reportRecord(message: Message5e, state: unknown): void {
  if (state !== "done" && state !== "undone") return;
  const rule = consequenceFlag.get(message)?.rule;
  callCardHook(
    state === "done" ? "applied" : "undone",
    message,
    rule,
    consequenceFlag.get(message)?.ownsCard ? summaryOfCard(message) : "",
  );
}

export function callAppliedHooks(): void {
  listen("ready", () => game.messages.forEach(markNotesAsKnown));
  listen("createChatMessage", (message) => {
    const notes = notesOn(message);
    if (notes.length) reportNotes(message, notes);
    reportRecord(message, consequenceFlag.get(message)?.state);
  });
  listen("updateChatMessage", (message, changes) => {
    if (notesFlag.isIn(changes))
      reportNotes(message, notesFlag.get(message)?.slice(knownNotes.get(message) ?? 0) ?? []);
    reportRecord(message, read(changes, `${consequenceFlag.path}.state`));
  });
}
