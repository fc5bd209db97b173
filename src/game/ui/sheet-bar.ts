// The sheet bar is a row of rules' buttons and badges on a creature's sheet, with a menu for those that do not fit. The
// buttons are also in the window's header menu, which every sheet has.
import * as s from "../../foundry/schema";
import { GameEvent, Subscription } from "../../core/events";
import { type RuleId, ruleName } from "../../core/rules/rule";
import { type Actor5e, type Creature, isCreature } from "../../dnd5e/documents";
import { placeActorBar } from "../../dnd5e/sheets";
import { bindActions, dataOf, isChecked, valueOf } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { showFailure } from "../../foundry/notify";
import { openWindows } from "../../foundry/open-windows";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";
import type { Sheet } from "../events/renders";

export interface BarEntry {
  id: string;
  icon: string;
  label: string;
  hint?: string;
  pressed?: boolean;
  /** The button looks disabled, but a click still runs it so that it can explain why. */
  isSpent?: boolean;
  /**
   * "first" puts an urgent entry at the start of the row, and "menu" keeps one out of it. The user's pins override
   * this.
   */
  place?: "first" | "menu";
  /** The entry is a number with buttons to change it. `label` is its name. */
  count?: { value: number; max?: number; set(value: number): unknown };
  /** Without `run`, the entry is a badge. */
  run?(): unknown;
}

/** Widths are in characters. This many fit on dnd5e's sheet at its default size. */
const ROW_WIDTH = 80;
const ICON_AND_PADDING = 7;
const COUNT_WIDTH = 14;

const widthOf = ({ label, count }: BarEntry): number => label.length + ICON_AND_PADDING + (count ? COUNT_WIDTH : 0);

/** A user's choice for each entry id: true pins it to the row, and false moves it to the menu. */
const pinsFlag = new Flag("barPins", s.record(s.boolean()), { asText: true });

const barTemplate = template("table/sheet-bar");

function entriesFor(actor: Actor5e): (BarEntry & { rule: RuleId })[] {
  const entries: (BarEntry & { rule: RuleId })[] = [];
  if (isCreature(actor) && actor.isOwner)
    sheetBar.emitEach((rule) => [actor, (entry) => entries.push({ ...entry, rule })]);
  return entries;
}

/** Returns the ids of the entries in the row: the pinned and urgent ones, and then the others while they fit. */
function idsInRow(entries: BarEntry[]): string[] {
  const pins = pinsFlag.get(game.user) ?? {};
  const row = entries.filter(({ id, place }) => pins[id] ?? place === "first");
  let room = row.reduce((left, entry) => left - widthOf(entry), ROW_WIDTH);
  for (const entry of entries.filter(({ id, place }) => pins[id] === undefined && !place)) {
    room -= widthOf(entry);
    if (room >= 0) row.push(entry);
  }
  return row.map(({ id }) => id);
}

const urgentFirst = (a: BarEntry, b: BarEntry): number => Number(b.place === "first") - Number(a.place === "first");

async function pin(box: HTMLElement): Promise<void> {
  await pinsFlag.set(game.user, { ...pinsFlag.get(game.user), [dataOf(box, "pin")]: isChecked(box) });
  rerenderBars();
}

async function unpinAll(): Promise<void> {
  await pinsFlag.unset(game.user);
  rerenderBars();
}

/** Handles the controls of the partial `table/count`: a button that adds its `data-step`, or the input. */
export async function changeCount(control: HTMLElement, count: BarEntry["count"]): Promise<void> {
  if (!count) return;
  const { step } = control.dataset;
  const value = step
    ? Math.clamp(count.value + Number(step), 0, count.max ?? Infinity)
    : Number(valueOf(control) || NaN);
  // The input shows the stored value until the change is saved, in case it is refused.
  if (!step) Object.assign(control, { value: count.value });
  if (value !== count.value) await count.set(value);
}

export function rerenderBars(): void {
  for (const sheet of openWindows(foundry.applications.sheets.ActorSheetV2))
    if (sheet.element.querySelector(".hr-sheet-bar")) renderBar(sheet.document, sheet.element);
}

function renderBar(actor: Actor5e, sheet: HTMLElement): void {
  const isOpen = !!sheet.querySelector(".hr-sheet-bar details[open]");
  sheet.querySelector(".hr-sheet-bar")?.remove();
  const entries = entriesFor(actor).sort(urgentFirst);
  if (!entries.length) return;
  const inRow = idsInRow(entries);
  const view = entries.map((entry) => ({
    ...entry,
    isInRow: inRow.includes(entry.id),
    isButton: !!entry.run,
    isSwitch: entry.pressed !== undefined,
    tooltip: [ruleName(entry.rule), entry.hint ?? entry.label].filter(Boolean).join(": "),
  }));
  const bar = barTemplate({
    entries: view,
    isOpen,
    more: entries.length - inRow.length,
    hasPins: !!pinsFlag.get(game.user),
  });
  const run = (control: HTMLElement): unknown => {
    bar.querySelector("details")?.removeAttribute("open");
    return entries.find(({ id }) => id === dataOf(control, "entry"))?.run?.();
  };
  const count = (control: HTMLElement): unknown =>
    changeCount(control, entries.find(({ id }) => id === dataOf(control, "entry"))?.count);
  placeActorBar(sheet, markAsAdded(bindActions(bar, { run, count, pin, unpinAll })));
}

function addMenuEntries({ document }: Sheet<Actor5e>, controls: object[]): void {
  for (const { id, icon, label, run } of entriesFor(document)) {
    // The menu may be older than the bar, so the entry is looked up again.
    const current = async (): Promise<unknown> =>
      entriesFor(document)
        .find((entry) => entry.id === id)
        ?.run?.();
    if (run)
      controls.push({
        action: `houseRules-${id}`,
        icon: `fa-solid ${icon}`,
        label,
        onClick: () => current().catch(showFailure),
      });
  }
}

/** Emitted when the sheet of a creature that this user owns is rendered. */
export const sheetBar: GameEvent<[actor: Creature, add: (entry: BarEntry) => void]> = new GameEvent(
  new Subscription(({ hook }) => {
    // This hook fires after `actorSheetRendered`, which removes everything that the module added.
    hook("renderDocumentSheetV2", (sheet: Sheet<Actor5e>, element: HTMLElement) => {
      if (isCreature(sheet.document)) renderBar(sheet.document, element);
    });
    hook("getHeaderControlsActorSheetV2", addMenuEntries);
  }),
);
