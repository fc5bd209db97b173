import type { WorldReport } from "../diagnostics/world-check";

export const openPicker = async (): Promise<void> => new (await import("./picker/picker")).RulePicker().open();

export const openDesk = async (): Promise<void> => new (await import("./desk")).Desk().open();

export const openHandout = async (rule?: string | null): Promise<void> =>
  (await import("./handout")).Handout.show(rule);

export const loadAndSaveHandout = async (): Promise<void> => (await import("./handout")).saveHandout();

export const loadAndCheckWorld = async (): Promise<WorldReport> =>
  (await import("../diagnostics/world-check")).checkWorld();
