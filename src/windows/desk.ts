// The GM's desk: what the active rules keep, and the rolls that they wait for.
import { isCharacter, type Creature } from "../dnd5e/documents";
import { dataOf, isChecked, valueOf, type Actions } from "../foundry/actions";
import { changesTo, type HookName } from "../foundry/hooks";
import { refuse } from "../foundry/notify";
import { templatePath } from "../foundry/templates";
import { stringKey } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { ruleName } from "../rulebook/rule";
import { rollFor, typeFor, waitingQuestions, withdrawQuestion } from "../play/requests/ask";
import { deskCells, deskSections, type DeskCell } from "../play/interface/desk";
import { requireGM } from "../play/requests/request";
import { Handout } from "./handout";
import { RulePicker } from "./picker";

const DOCUMENTS = ["Actor", "ActiveEffect", "ChatMessage", "Combat", "Item", "Scene", "Setting", "User"] as const;
const CHANGES: HookName[] = ["updateWorldTime", "userConnected", "canvasReady", ...changesTo(...DOCUMENTS)];

/** The party, and the dead whom nobody plays any more, as they may yet be raised. */
const characters = (): Creature[] =>
  game.actors.contents.flatMap((actor) =>
    isCharacter(actor) && (actor.hasPlayerOwner || actor.statuses.has("dead")) ? [actor] : [],
  );

function cellsOf(actorId: string): DeskCell[] {
  const cells: DeskCell[] = [];
  const actor = characters().find(({ id }) => id === actorId);
  if (actor) deskCells.emit(actor, (cell) => cells.push(cell));
  return cells;
}

function setCell(input: HTMLElement): unknown {
  const cell = cellsOf(dataOf(input, "actor")).find(({ id }) => id === dataOf(input, "cell"));
  const value = Number(valueOf(input));
  if (!cell || cell.kind === "text") return undefined;
  if (cell.kind === "yes-or-no") return cell.set(isChecked(input));
  if (Number.isInteger(value) && value >= 0 && value <= (cell.max ?? Infinity)) return cell.set(value);
  Object.assign(input, { value: cell.value });
  refuse(cell.max === undefined ? "desk.notACount" : "desk.outOfRange", { label: cell.label, max: cell.max });
}

export class Desk extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-desk",
    position: { width: 620 },
    window: { title: stringKey("desk.title"), icon: "fa-solid fa-chess-rook" },
  };

  static override PARTS = { desk: { template: templatePath("windows/desk"), scrollable: [""] } };

  protected override readonly watched = CHANGES;

  #sections: HTMLElement[] = [];

  override open(): Promise<void> {
    requireGM(game.user);
    return super.open();
  }

  protected view(): object {
    const rows = characters().map(({ id, name, img }) => ({ id, name, img, cells: cellsOf(id ?? "") }));
    const columns = [...new Map(rows.flatMap(({ cells }) => cells.map(({ id, label }) => [id, label] as const)))];
    const sections: { rule: string; name: string }[] = [];
    this.#sections = [];
    deskSections.emitEach((rule) => [
      (section) => {
        this.#sections.push(section);
        sections.push({ rule, name: ruleName(rule) });
      },
    ]);
    const questions = waitingQuestions();
    return {
      questions,
      sections,
      columns: columns.map(([, label]) => label),
      rows: rows.map((row) => ({ ...row, cells: columns.map(([id]) => row.cells.find((cell) => cell.id === id)) })),
      empty: !questions.length && !sections.length && !columns.length,
    };
  }

  protected override controls(): Actions {
    const forQuestion =
      (act: (...args: [ChatMessage.Implementation, HTMLElement, Event]) => unknown) =>
      (control: HTMLElement, event: Event) => {
        const message = game.messages.get(dataOf(control, "question"));
        return message && act(message, control, event);
      };
    return {
      setCell,
      rollQuestion: forQuestion((message, _control, event) => rollFor(message, event)),
      typeQuestion: forQuestion((message, control) =>
        typeFor(message, valueOf(control.parentElement?.querySelector("input") ?? null)),
      ),
      withdrawQuestion: forQuestion((message) => withdrawQuestion(message)),
      openPicker: () => new RulePicker().open(),
      openHandout: () => new Handout().open(),
    };
  }

  /** The sections go in before the part is shown, so that Foundry keeps the scroll position and the focus. */
  protected override async _renderHTML(context: never, options: never): Promise<Record<string, HTMLElement>> {
    const parts = await super._renderHTML(context, options);
    const holders = parts.desk?.querySelectorAll(".hr-desk-section");
    holders?.forEach((holder, index) => holder.append(this.#sections[index] ?? ""));
    return parts;
  }
}
