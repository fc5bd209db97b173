// What an Undo needs beyond reversing the recorded writes. A card can be undone after its rule has been switched off,
// so these are registered once and not through a rule's `on`.
import type { Message5e } from "../../dnd5e/documents";
import type { Consequence } from "./consequence";
import type { ConsequenceRecord } from "./record";
import type { Write } from "./writes/kind";

export interface Undoing {
  card: Message5e;
  record: ConsequenceRecord;
  user: User.Implementation;
}

export interface UndoExtension {
  /** The later cards that exist only because of this one. They are undone first. It may refuse the Undo. */
  dependents?(undoing: Undoing, writes: Write[]): Message5e[];
  /** Restates the recorded writes, where reversing them as they are would no longer give the right result. */
  revise?(writes: Write[], undoing: Undoing): Write[];
  /** Adds changes that are made together with the Undo. `remarks` say what could not be given back. */
  plan?(undoing: Undoing, changes: Consequence, remarks: string[]): void;
  /** Runs once the card has been undone. */
  after?(undoing: Undoing): unknown;
  /** Runs on a GM's client after every Undo, and again when a GM takes over, in case the last one was cut off. */
  cleanUp?(): unknown;
}

export const undoExtensions: UndoExtension[] = [];

/** Call at the top level of a file. */
export const extendUndo = (extension: UndoExtension): void => void undoExtensions.push(extension);

export async function cleanUpAfterUndo(): Promise<void> {
  for (const { cleanUp } of game.user.isGM ? undoExtensions : []) await cleanUp?.();
}
