// Rules add to the GM's desk with these events. It re-renders when an actor, user, message, scene or setting changes.
import { GameEvent } from "../../core/events";
import type { Creature } from "../../dnd5e/documents";

/** A value about one character. The party table shows a summary, and the GM edits it in the expanded row. */
export type DeskCell = CellBase & (CountCell | BooleanCell | TextCell);

interface CellBase {
  id: string;
  label: string;
  /** The heading that it is shown under, which cells can share. The default is "Condition". */
  column?: string;
  /** The summary. By default it is the label with a number above 0, the label for a yes, or the text. */
  glance?: string;
  /** The cell is highlighted as a warning. */
  isBad?: boolean;
}

interface CountCell {
  kind?: "count";
  value: number;
  max?: number;
  /** This is called with a whole number from 0 to `max`. */
  set(value: number): unknown;
}

interface BooleanCell {
  kind: "yes-or-no";
  value: boolean;
  set(value: boolean): unknown;
}

interface TextCell {
  kind: "text";
  value: string;
}

export const deskCells = new GameEvent<[actor: Creature, add: (cell: DeskCell) => void]>();

/** A rule adds its own tab as an element whose controls are already bound. With `isFirst`, the desk opens on it. */
export const deskSections = new GameEvent<[add: (section: HTMLElement, options?: { isFirst: boolean }) => void]>();
