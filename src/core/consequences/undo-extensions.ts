// Extensions add what an Undo needs beyond reverting the recorded writes. A card can be undone after its rule was
// switched off, so they are registered at the top level of a file and not through a rule's `on`.
import type { Message5e } from "../../dnd5e/documents";
import { hasTemporaryRules } from "../rules/runner";
import type { Consequence } from "./consequence";
import type { ConsequenceRecord } from "./record";
import type { Write } from "./writes/kind";

export interface UndoContext {
  card: Message5e;
  record: ConsequenceRecord;
  user: User.Implementation;
}

export interface UndoExtension {
  /** Returns the later cards that must be undone first. It may refuse the Undo. */
  dependents?(context: UndoContext, writes: Write[]): Message5e[];
  /** Returns the ids of the steps in these writes. The consequences that follow them are undone first. */
  steps?(writes: Write[]): string[];
  /** Changes the recorded writes, where reverting them as they are would no longer give the right result. */
  revise?(writes: Write[], context: UndoContext): Write[];
  /** Adds writes to the Undo. `remarks` describe what could not be given back. */
  plan?(context: UndoContext, changes: Consequence, remarks: string[]): void;
  after?(context: UndoContext): unknown;
  /** Runs on a GM's client after every Undo, and again when a GM takes over, in case the last Undo was interrupted. */
  cleanUp?(): unknown;
}

export const undoExtensions: UndoExtension[] = [];

export const extendUndo = (extension: UndoExtension): void => void undoExtensions.push(extension);

export async function cleanUpAfterUndo(): Promise<void> {
  // While the table's rules are paused, their open requests would look unneeded.
  if (hasTemporaryRules()) return;
  for (const { cleanUp } of game.user.isGM ? undoExtensions : []) await cleanUp?.();
}
