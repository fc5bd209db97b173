// Mount points in the combat tracker.
import type { Combat5e, Combatant5e } from "./combat";
import { listen } from "./hooks";
import { MountPoint, fallbackLine } from "./mount-points";
import { showFailure } from "./notify";

declare module "./hooks" {
  interface HookMap {
    getCombatantContextOptions: [tracker: object, entries: object[]];
    getCombatTrackerContextOptions: [tracker: object, entries: object[]];
  }
}

export interface TrackerRow {
  /** One combatant, or all those that dnd5e shows as one group. */
  ids: string[];
  /** The line of small controls under the name. Adding to it does not make the row taller. */
  controls: HTMLElement;
}

const ROW = "li[data-combatant-id]";

const LIST = new MountPoint("trackerList", '[data-application-part="tracker"]', ".combat-tracker");
const TITLE = new MountPoint("trackerTitle", ".encounter-title");
const ROWS = new MountPoint("trackerRows", ROW);
const CONTROLS = new MountPoint("trackerControls", ".combatant-controls");

const all = (root: HTMLElement, selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];

const idOf = (row: HTMLElement): string => row.dataset.combatantId ?? "";

export const addAboveRows = (tracker: HTMLElement, panel: HTMLElement): void => LIST.insertBefore(tracker, panel);

export const trackerTitle = (tracker: HTMLElement): HTMLElement | null => TITLE.find(tracker);

export const groupRows = (tracker: HTMLElement): TrackerRow[] =>
  all(tracker, "li.combatant-group").map((group) => ({
    ids: all(group, ROW).map(idOf),
    controls:
      group.querySelector<HTMLElement>(".group-numbers") ?? group.querySelector<HTMLElement>(".token-name") ?? group,
  }));

/** Returns each combatant that this user can see, with the element that holds its row's controls. */
export function combatantRows(combat: Combat5e | null, tracker: HTMLElement): [Combatant5e, HTMLElement][] {
  const seen = combat?.turns.filter(({ visible }) => visible) ?? [];
  // An empty list was rendered before the combatants were added.
  if (!seen.length || LIST.peek(tracker)?.childElementCount === 0) return [];
  if (!ROWS.find(tracker)) return seen.map((each) => [each, fallbackLine(tracker, each.id ?? "", each.name ?? "")]);
  return all(tracker, ROW).flatMap((row): [Combatant5e, HTMLElement][] => {
    const combatant = combat?.combatants.get(idOf(row));
    return combatant ? [[combatant, CONTROLS.find(row) ?? fallbackLine(tracker, idOf(row), combatant.name ?? "")]] : [];
  });
}

/** The control goes before the effect icons, which fill the rest of the line. */
export function addControl(controls: HTMLElement, control: HTMLElement): void {
  controls.insertBefore(control, controls.querySelector(":scope > .token-effects"));
}

export interface TrackerMenuEntry {
  key: string;
  icon: string;
  isVisible(combatant: Combatant5e): boolean;
  run(combatant: Combatant5e): Promise<unknown>;
}

/**
 * Adds an entry to a combatant's context menu. Call this from a rule's `init`, because Foundry builds the menu once.
 */
export function addTrackerMenuEntry({ key, icon, isVisible, run }: TrackerMenuEntry): void {
  const add = (tracker: { viewed: Combat5e | null }, entries: { label?: string }[]): void => {
    const combatantOf = (row: HTMLElement): Combatant5e | undefined => tracker.viewed?.combatants.get(idOf(row));
    const visible = (row: HTMLElement): boolean => {
      const combatant = combatantOf(row);
      return !!combatant && isVisible(combatant);
    };
    const callback = (row: HTMLElement): void => {
      const combatant = combatantOf(row);
      if (combatant) run(combatant).catch(showFailure);
    };
    const in13 = { name: key, condition: visible, callback };
    const in14 = { label: key, visible, onClick: (_event: Event, row: HTMLElement) => callback(row) };
    const entry = { icon: `<i class="fa-solid ${icon}"></i>`, ...in13, ...in14 };
    if (!entries.some((other) => other.label === key)) entries.push(entry);
  };
  // Foundry's documentation names the first hook, and published modules use the second.
  listen(["getCombatantContextOptions", "getCombatTrackerContextOptions"], add);
}
