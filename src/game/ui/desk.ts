// What rules put on the GM's desk. It is drawn again whenever an actor, user, message, scene or setting changes.
import { GameEvent } from "../../core/events";
import type { Creature } from "../../dnd5e/documents";

/** Something about one character. The party's table shows it in a few words; the GM changes it in the row's fold. */
export type DeskCell = CellWords & (Count | YesOrNo | Text);

interface CellWords {
  id: string;
  label: string;
  /** The heading that it stands under, shared with any cell that has the same. Without it, "Condition". */
  column?: string;
  /** The few words; empty for none. By default its label with a number above 0, its label for a yes, or its text. */
  glance?: string;
  /** It wants the GM's eye. */
  isBad?: boolean;
}

interface Count {
  kind?: "count";
  value: number;
  max?: number;
  /** Called with a whole number from 0 to `max`. */
  set(value: number): unknown;
}

interface YesOrNo {
  kind: "yes-or-no";
  value: boolean;
  set(value: boolean): unknown;
}

interface Text {
  kind: "text";
  value: string;
}

export const deskCells = new GameEvent<[actor: Creature, add: (cell: DeskCell) => void]>();

/**
 * A rule's own section, on a tab with its name: an element whose controls are bound already. With `isFirst`, for what
 * is wanted every session, the desk opens on it.
 */
export const deskSections = new GameEvent<[add: (section: HTMLElement, placing?: { isFirst: boolean }) => void]>();
