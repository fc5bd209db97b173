// What rules put on the GM's desk. It is drawn again whenever an actor, user, message, scene or setting changes.
import type { Creature } from "../../dnd5e/documents";
import { Moment } from "../../rulebook/moment";

/** One number about one character, in the party's table. */
export interface DeskCell {
  /** Cells with the same id make a column. */
  id: string;
  label: string;
  value: number;
  max?: number;
  /** Called with a whole number from 0 to `max`. */
  set(value: number): unknown;
}

export const deskCells = new Moment<[actor: Creature, add: (cell: DeskCell) => void]>();

/** A rule's own section, under its name: an element whose controls are bound already. */
export const deskSections = new Moment<[add: (section: HTMLElement) => void]>();
