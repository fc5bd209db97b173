// What rules offer on a creature's sheet: one row of small buttons and badges, with a menu for the rest, and the same buttons in the window's
// menu, which every sheet has whatever its markup.
import { GameEvent, Subscription } from "../../core/events";
import { ruleName, type RuleId } from "../../core/rules/rule";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { placeActorBar } from "../../dnd5e/sheets";
import { bindActions, dataOf, isChecked } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { showFailure } from "../../foundry/notify";
import { openWindows } from "../../foundry/open-windows";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import type { Sheet } from "../events/renders";

export interface BarEntry {
  /** For `data-entry`, by which tests and styles find it. */
  id: string;
  /** A Font Awesome name, such as "fa-dice-d20". */
  icon: string;
  label: string;
  /** The tooltip, after the rule's name. */
  hint?: string;
  /** For a switch: whether it is on. */
  pressed?: boolean;
  /** It cannot be used now, and looks so. A click still runs it, so that it can say why. */
  isSpent?: boolean;
  /**
   * The bar has one row, for what the creature can do now. "first" is for what is pressing, and "menu" for what is
   * seldom wanted or cannot be done now. The user's own pins count for more.
   */
  place?: "first" | "menu";
  /** Without it the entry is a badge. */
  run?(): unknown;
}

/** In letters, as the system's sheet has room for them at its usual size. */
const ROW_WIDTH = 80;
const ICON_AND_PADDING = 7;

const widthOf = ({ label }: BarEntry): number => label.length + ICON_AND_PADDING;

/** On a user: by entry id, whether it is pinned to the row or hidden from it. */
const pinsFlag = new Flag("barPins", s.record(s.boolean()), { asText: true });

const barTemplate = template("table/sheet-bar");

function entriesFor(actor: Actor5e): (BarEntry & { rule: RuleId })[] {
  const entries: (BarEntry & { rule: RuleId })[] = [];
  if (isCreature(actor) && actor.isOwner)
    sheetBar.emitEach((rule) => [actor, (entry) => entries.push({ ...entry, rule })]);
  return entries;
}

/** The ids of the entries in the row: what is pinned or pressing, and then the others while there is room. */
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

const pressingFirst = (a: BarEntry, b: BarEntry): number => Number(b.place === "first") - Number(a.place === "first");

async function pin(box: HTMLElement): Promise<void> {
  await pinsFlag.set(game.user, { ...pinsFlag.get(game.user), [dataOf(box, "pin")]: isChecked(box) });
  rerenderBars();
}

async function unpinAll(): Promise<void> {
  await pinsFlag.unset(game.user);
  rerenderBars();
}

export function rerenderBars(): void {
  for (const sheet of openWindows(foundry.applications.sheets.ActorSheetV2))
    if (sheet.element.querySelector(".hr-sheet-bar")) drawBar(sheet.document, sheet.element);
}

function drawBar(actor: Actor5e, sheet: HTMLElement): void {
  const isOpen = !!sheet.querySelector(".hr-sheet-bar details[open]");
  sheet.querySelector(".hr-sheet-bar")?.remove();
  const entries = entriesFor(actor).sort(pressingFirst);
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
  placeActorBar(sheet, markAsAdded(bindActions(bar, { run, pin, unpinAll })));
}

function addMenuEntries({ document }: Sheet<Actor5e>, controls: object[]): void {
  for (const { id, icon, label, run } of entriesFor(document)) {
    // The menu may be older than the bar, so the entry is looked up afresh.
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

/** The sheet of a creature that this user owns is being drawn. */
export const sheetBar: GameEvent<[actor: Creature, add: (entry: BarEntry) => void]> = new GameEvent(
  new Subscription(({ hook }) => {
    // After the rules' own additions, which begin by clearing the sheet of ours.
    hook("renderDocumentSheetV2", (sheet: Sheet<Actor5e>, element: HTMLElement) => {
      if (isCreature(sheet.document)) drawBar(sheet.document, element);
    });
    hook("getHeaderControlsActorSheetV2", addMenuEntries);
  }),
);
