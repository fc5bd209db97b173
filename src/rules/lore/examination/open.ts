import { requireOn } from "../../../core/rules/rule";
import type { Creature } from "../../../dnd5e/documents";
import { openWindows } from "../../../foundry/open-windows";

export const BESTIARY_ID = "house-rules-bestiary";
export const EXAMINER_ID = "house-rules-examiner";

export async function openBestiary(entryId?: string): Promise<void> {
  requireOn("examination");
  const { Bestiary } = await import("./window");
  const window = openWindows(Bestiary)[0] ?? new Bestiary();
  if (entryId) window.chosen = entryId;
  await window.open();
}

export async function openExaminer(actor: Creature): Promise<void> {
  const { Examiner } = await import("./examiner");
  await Object.assign(openWindows(Examiner)[0] ?? new Examiner(actor), { actor }).open();
}
