import { t, type TextData } from "./text";

/** An expected error: the rules do not allow an action. Its message is shown to the user who tried it. */
export class Refusal extends Error {}

export function refuse(key: string, data?: TextData): never {
  throw new Refusal(t(key, data));
}

/** Foundry renders a notification as HTML, and ours contain names that users typed. */
export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications[level](text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
}

export function showFailure(error: unknown): void {
  if (error instanceof Refusal) return notify("warn", error.message);
  notify("error", t("failed", { reason: reasonOf(error) }));
  logError(error);
}

export const reasonOf = (error: unknown): string => (error as Partial<Error> | null)?.message ?? String(error);

export function logError(error: unknown): void {
  Hooks.onError("House Rules 5e", error as Error, { log: "error" });
}
