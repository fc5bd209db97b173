// Places in the combat tracker. Its markup is no API, so any may be missing.
import type { Combat5e, Combatant5e } from "./combat";
import { listen } from "./hooks";
import { showFailure } from "./notify";
import { stringKey } from "./text";

declare module "./hooks" {
  interface HookMap {
    getCombatantContextOptions: [tracker: object, entries: object[]];
    getCombatTrackerContextOptions: [tracker: object, entries: object[]];
  }
}

export interface TrackerRow {
  /** One combatant, or those that the system has folded under one heading. */
  ids: string[];
  /** The line of small controls under the name. What goes there leaves the row as tall as it is. */
  controls: HTMLElement;
}

export interface TrackerParts {
  list: HTMLElement | null;
  /** The heading that names the round. */
  title: HTMLElement | null;
  rows: TrackerRow[];
  groups: TrackerRow[];
}

const ROW = "li[data-combatant-id]";

const all = (root: HTMLElement, selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];

const idOf = (row: HTMLElement): string => row.dataset.combatantId ?? "";

export function trackerParts(tracker: HTMLElement): TrackerParts {
  return {
    list: tracker.querySelector('[data-application-part="tracker"], .combat-tracker'),
    title: tracker.querySelector(".encounter-title"),
    rows: all(tracker, ROW).map((row) => ({
      ids: [idOf(row)],
      controls: row.querySelector<HTMLElement>(".combatant-controls") ?? row,
    })),
    groups: all(tracker, "li.combatant-group").map((group) => ({
      ids: all(group, ROW).map(idOf),
      controls:
        group.querySelector<HTMLElement>(".group-numbers") ?? group.querySelector<HTMLElement>(".token-name") ?? group,
    })),
  };
}

/** Each combatant that has a row, with the row's line of controls. */
export function combatantRows(combat: Combat5e | null, tracker: HTMLElement): [Combatant5e, HTMLElement][] {
  return trackerParts(tracker).rows.flatMap(({ ids: [id = ""], controls }): [Combatant5e, HTMLElement][] => {
    const combatant = combat?.combatants.get(id);
    return combatant ? [[combatant, controls]] : [];
  });
}

/** Adds to a line of controls, ahead of the icons of effects, which take up the rest of it. */
export function addControl(controls: HTMLElement, control: HTMLElement): void {
  controls.insertBefore(control, controls.querySelector(":scope > .token-effects"));
}

export interface MenuEntry {
  /** The key of a string. */
  label: string;
  /** A Font Awesome name. */
  icon: string;
  isOffered(combatant: Combatant5e): boolean;
  run(combatant: Combatant5e): Promise<unknown>;
}

/** Adds to the menu of a combatant's row. Call from a rule's `init`: Foundry builds the menu once. */
export function addTrackerMenuEntry({ label, icon, isOffered, run }: MenuEntry): void {
  const key = stringKey(label);
  const add = (tracker: { viewed: Combat5e | null }, entries: { label?: string }[]): void => {
    const combatantOf = (row: HTMLElement): Combatant5e | undefined => tracker.viewed?.combatants.get(idOf(row));
    const visible = (row: HTMLElement): boolean => {
      const combatant = combatantOf(row);
      return !!combatant && isOffered(combatant);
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
  // Foundry's documentation names the first, and modules report the second.
  listen(["getCombatantContextOptions", "getCombatTrackerContextOptions"], add);
}
