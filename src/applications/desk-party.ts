import { characters } from "../dnd5e/creatures";
import type { Creature } from "../dnd5e/documents";
import { dataOf, isChecked, valueOf } from "../foundry/actions";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { exhaustionOf } from "../game/creatures/exhaustion";
import { fallOf } from "../game/dying";
import { deskCells, type DeskCell } from "../game/ui/desk";

/** Dead characters that nobody plays any more are included, because they may still be raised. */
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

interface CellSummary {
  text: string;
  label?: string;
  isBad?: boolean;
}

function summarizeCell(cell: DeskCell): CellSummary {
  const { label, isBad } = cell;
  if (cell.glance !== undefined) return { label, isBad, text: cell.glance };
  if (cell.kind === "text") return { label, isBad, text: cell.value };
  if (!cell.value) return { text: "" };
  return { isBad, text: cell.kind === "yes-or-no" ? label : t("desk.count", { label, value: cell.value }) };
}

/** Returns the character's condition under the standard rules. */
function conditionOf(actor: Creature): CellSummary[] {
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

/** `editing` has the ids of the characters whose rows are expanded. */
export function partyView(editing: Set<string>): { columns: string[]; rows: object[]; hasCells: boolean } {
  const condition = t("desk.condition");
  const party = charactersOnDesk().map((actor) => ({ actor, cells: cellsOf(actor) }));
  const all = party.flatMap(({ cells }) => cells);
  const columns = [...new Set([condition, ...all.map(({ column = condition }) => column)])];
  const rows = party.map(({ actor, cells }) => {
    const under = (heading: string): CellSummary[] => [
      ...(heading === condition ? conditionOf(actor) : []),
      ...cells.filter(({ column = condition }) => column === heading).map(summarizeCell),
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
