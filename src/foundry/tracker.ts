// Places in the combat tracker. Its markup is no API, so any may be missing.

export interface TrackerParts {
  list: HTMLElement | null;
  footer: HTMLElement | null;
  /** The heading that names the round. */
  title: HTMLElement | null;
  /** For each combatant's row, the element under whose name additions go. */
  rows: { id: string; label: HTMLElement }[];
}

export function trackerParts(tracker: HTMLElement): TrackerParts {
  return {
    list: tracker.querySelector('[data-application-part="tracker"], .combat-tracker'),
    footer: tracker.querySelector('[data-application-part="footer"]'),
    title: tracker.querySelector(".encounter-title"),
    rows: [...tracker.querySelectorAll<HTMLElement>("li[data-combatant-id]")].map((row) => ({
      id: row.dataset.combatantId ?? "",
      label: row.querySelector<HTMLElement>(".token-name") ?? row,
    })),
  };
}
