// Tells macros and other modules, on every client, what a rule has done. A user hears only of what they may see.
import type { Message5e } from "../../dnd5e/documents";
import { callHook, listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { consequenceFlag } from "../consequences/record";
import { summaryOfCard } from "./card";
import { notesFlag, type Note } from "./notes";

/** How many of each card's notes have been told. */
const told = new WeakMap<Message5e, number>();

function tell(hook: "applied" | "undone", message: Message5e, rule: string | undefined, text: string): void {
  if (!message.isContentVisible) return;
  callHook(`house-rules-5e.${hook}`, {
    rule: rule ?? null,
    text,
    message,
    actor: message.getAssociatedActor() ?? null,
  });
}

function tellNotes(message: Message5e, notes: Note[]): void {
  for (const { rule, text, secret } of notes) if (!secret || game.user.isGM) tell("applied", message, rule, text);
  told.set(message, notesFlag.get(message)?.length ?? 0);
}

function tellRecord(message: Message5e, state: unknown): void {
  if (state !== "done" && state !== "undone") return;
  const rule = consequenceFlag.get(message)?.rule;
  tell(
    state === "done" ? "applied" : "undone",
    message,
    rule,
    consequenceFlag.get(message)?.ownsCard ? summaryOfCard(message) : "",
  );
}

export function callAppliedHooks(): void {
  listen("createChatMessage", (message) => {
    const notes = notesFlag.get(message);
    if (notes) tellNotes(message, notes);
    tellRecord(message, consequenceFlag.get(message)?.state);
  });
  listen("updateChatMessage", (message, changes) => {
    if (notesFlag.isIn(changes)) tellNotes(message, notesFlag.get(message)?.slice(told.get(message) ?? 0) ?? []);
    tellRecord(message, read(changes, `${consequenceFlag.path}.state`));
  });
}
