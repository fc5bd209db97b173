// The system's rests: their types, configuration, result and dialogs.
import type { Changes } from "../foundry/module";
import type { Actor5e, Message5e } from "./documents";

export interface RestType {
  label: string;
  icon: string;
  /** Minutes, for each of the system's rest variants. */
  duration: Record<"normal" | "gritty" | "epic", number>;
  /** The key of the card's text. */
  chat?: string;
  dialogClass?: unknown;
  recoverHitDice?: boolean;
}

export interface RestConfig {
  type: string;
  /** Minutes. */
  duration: number;
  advanceTime?: boolean;
  autoHD?: boolean;
  autoHDThreshold?: number;
  /** A group's members rest at once, on the same client. Passed on to their own configuration. */
  autoRest?: boolean;
  chat?: boolean;
  dialog?: boolean;
  exhaustionDelta?: number;
  /** The share of hit dice that comes back. */
  fraction?: number;
  maxHitDice?: number;
  newDay?: boolean;
}

export interface RestResult {
  type: string;
  deltas: { hitDice: number; hitPoints: number };
  message?: Message5e;
  updateData: Changes;
  updateItems: Changes[];
  deleteItems: string[];
}

export interface RestDialog {
  actor: Actor5e;
  config: RestConfig;
  render(): unknown;
  close(): unknown;
}

/** Adds a type of rest, with its button on every sheet. Returns the function that takes it away again. */
export function addRestType(type: string, definition: RestType): () => void {
  CONFIG.DND5E.restTypes[type] = definition;
  return () => {
    // The system would throw on finishing a rest of a type that it no longer knows.
    for (const dialog of openRestDialogs()) if (dialog.config.type === type) dialog.close();
    Reflect.deleteProperty(CONFIG.DND5E.restTypes, type);
  };
}

/** The rest dialogs that are open on this client. */
export function openRestDialogs(): RestDialog[] {
  const apps = [...foundry.applications.instances.values()];
  return apps.filter((app) => app.options.classes.includes("rest")) as unknown as RestDialog[];
}

/** Parts of a rest dialog. They are no API, so any may be missing. */
export function restDialogParts(
  dialog: HTMLElement,
): Record<"body" | "hint" | "hitDie" | "autoHitDice", HTMLElement | null> {
  return {
    body: dialog.querySelector('[data-application-part="content"]') ?? dialog.querySelector(".window-content"),
    hint: dialog.querySelector(".note.info"),
    hitDie: dialog.querySelector('[data-action="rollHitDie"]'),
    autoHitDice: dialog.querySelector('[name="autoHD"]')?.closest(".form-group") ?? null,
  };
}
