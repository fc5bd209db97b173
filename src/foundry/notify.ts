import { t, type TextData } from "./text";

/** The rules say no. The message gives the reason in words for the person who asked. */
export class Refusal extends Error {}

export function refuse(key: string, data?: TextData): never {
  throw new Refusal(t(key, data));
}

/** Foundry shows a notification as HTML, and ours carry names that users typed. */
export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications[level](text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
}

/** Tells this user why something did not happen. Anything but a refusal is also logged as an error. */
export function showFailure(error: unknown): void {
  if (error instanceof Refusal) return notify("warn", error.message);
  notify("error", t("failed", { reason: reasonOf(error) }));
  logError(error);
}

export const reasonOf = (error: unknown): string => (error as Partial<Error> | null)?.message ?? String(error);

export function logError(error: unknown): void {
  Hooks.onError("House Rules 5e", error as Error, { log: "error" });
}
