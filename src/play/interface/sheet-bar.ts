// What rules offer on a creature's sheet: small buttons and badges in one bar, and the same buttons in the window's
// menu, which every sheet has whatever its markup.
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { placeActorBar } from "../../dnd5e/sheets";
import { bindActions, dataOf } from "../../foundry/actions";
import { showFailure } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template, whenTemplatesLoaded } from "../../foundry/templates";
import { Moment, Source } from "../../rulebook/moment";
import { ruleName } from "../../rulebook/rule";
import type { RuleId } from "../../rulebook/rule";
import type { Sheet } from "../moments/renders";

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
  /**
   * The bar has one row, for what the creature can do now. "first" is for what is pressing, and "menu" for what is
   * seldom wanted or cannot be done now. The user's own pins count for more.
   */
  place?: "first" | "menu";
  /** Without it the entry is a badge. */
  run?(): unknown;
}

const barTemplate = template("table/sheet-bar");

function entriesFor(actor: Actor5e): (BarEntry & { rule: RuleId })[] {
  const entries: (BarEntry & { rule: RuleId })[] = [];
  if (isCreature(actor) && actor.isOwner)
    sheetBar.emitEach((rule) => [actor, (entry) => entries.push({ ...entry, rule })]);
  return entries;
}

function drawBar({ document }: Sheet<Actor5e>, sheet: HTMLElement): void {
  sheet.querySelector(".hr-sheet-bar")?.remove();
  const entries = entriesFor(document);
  if (!entries.length) return;
  const view = entries.map((entry) => ({
    ...entry,
    isButton: !!entry.run,
    isSwitch: entry.pressed !== undefined,
    tooltip: [ruleName(entry.rule), entry.hint].filter(Boolean).join(": "),
  }));
  const run = (control: HTMLElement): unknown => entries.find(({ id }) => id === dataOf(control, "entry"))?.run?.();
  placeActorBar(sheet, mark(bindActions(barTemplate({ entries: view }), { run })));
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
export const sheetBar: Moment<[actor: Creature, add: (entry: BarEntry) => void]> = new Moment(
  new Source(({ hook }) => {
    // After the rules' own additions, which begin by clearing the sheet of ours.
    hook("renderDocumentSheetV2", (sheet: Sheet<Actor5e>, element: HTMLElement) => {
      if (isCreature(sheet.document)) whenTemplatesLoaded(() => drawBar(sheet, element));
    });
    hook("getHeaderControlsActorSheetV2", addMenuEntries);
  }),
);
