// The party at a glance: how each character is, in a few words under each heading.
import { characters } from "../dnd5e/creatures";
import type { Creature } from "../dnd5e/documents";
import { dataOf, isChecked, valueOf } from "../foundry/actions";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { exhaustionOf } from "../game/creatures/exhaustion";
import { fallOf } from "../game/dying";
import { deskCells, type DeskCell } from "../game/ui/desk";

/** The party, and the dead whom nobody plays any more, as they may yet be raised. */
export const charactersOnDesk = (): Creature[] =>
  characters().filter((actor) => actor.hasPlayerOwner || actor.statuses.has("dead"));

function cellsOf(actor: Creature): DeskCell[] {
  const cells: DeskCell[] = [];
  deskCells.emit(actor, (cell) => cells.push(cell));
  return cells;
}

export function setCell(input: HTMLElement): unknown {
  const actor = charactersOnDesk().find(({ id }) => id === dataOf(input, "actor"));
  const cell = actor && cellsOf(actor).find(({ id }) => id === dataOf(input, "cell"));
  if (!cell || cell.kind === "text") return undefined;
  if (cell.kind === "yes-or-no") return cell.set(isChecked(input));
  const value = valueOf(input).trim() ? Number(valueOf(input)) : NaN;
  if (Number.isInteger(value) && value >= 0 && value <= (cell.max ?? Infinity)) return cell.set(value);
  Object.assign(input, { value: cell.value });
  refuse(cell.max === undefined ? "desk.notACount" : "desk.outOfRange", { label: cell.label, max: cell.max });
}

interface Glance {
  text: string;
  label?: string;
  isBad?: boolean;
}

function glanceAt(cell: DeskCell): Glance {
  const { label, isBad } = cell;
  if (cell.glance !== undefined) return { label, isBad, text: cell.glance };
  if (cell.kind === "text") return { label, isBad, text: cell.value };
  if (!cell.value) return { text: "" };
  return { isBad, text: cell.kind === "yes-or-no" ? label : t("desk.count", { label, value: cell.value }) };
}

/** What the book's own rules say of a character. */
function conditionOf(actor: Creature): Glance[] {
  const { phase } = fallOf(actor);
  const level = exhaustionOf(actor);
  return [
    { text: phase === "up" ? "" : t(`desk.${phase}`), isBad: true },
    { text: level ? t("desk.exhaustion", { level }) : "", isBad: true },
  ];
}

function hitPointsOf(actor: Creature): object {
  const { value, temp, effectiveMax: max } = actor.system.attributes.hp;
  return { value, max, temp, percent: max > 0 ? Math.round((100 * value) / max) : 0, isLow: value <= max / 2 };
}

/** `editing` are the ids of the characters whose fields show. */
export function partyView(editing: Set<string>): { columns: string[]; rows: object[]; hasCells: boolean } {
  const condition = t("desk.condition");
  const party = charactersOnDesk().map((actor) => ({ actor, cells: cellsOf(actor) }));
  const all = party.flatMap(({ cells }) => cells);
  const columns = [...new Set([condition, ...all.map(({ column = condition }) => column)])];
  const rows = party.map(({ actor, cells }) => {
    const under = (heading: string): Glance[] => [
      ...(heading === condition ? conditionOf(actor) : []),
      ...cells.filter(({ column = condition }) => column === heading).map(glanceAt),
    ];
    return {
      id: actor.id,
      name: actor.name,
      img: actor.img,
      hp: hitPointsOf(actor),
      glances: columns.map((heading) => under(heading).filter(({ text }) => text)),
      fields: cells.filter(({ kind }) => kind !== "text"),
      isEditing: editing.has(actor.id ?? ""),
    };
  });
  return { columns, rows, hasCells: all.length > 0 };
}
