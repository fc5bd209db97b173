// The module's windows are loaded when they are first opened.
import type { WorldReport } from "./world-check";

export const openPicker = async (): Promise<void> => new (await import("./picker/picker")).RulePicker().open();

export const openDesk = async (): Promise<void> => new (await import("./desk")).Desk().open();

export const openHandout = async (rule?: string | null): Promise<void> =>
  (await import("./handout")).Handout.show(rule);

export const saveHandout = async (): Promise<void> => (await import("./handout")).saveHandout();

export const checkWorld = async (): Promise<WorldReport> => (await import("./world-check")).checkWorld();
