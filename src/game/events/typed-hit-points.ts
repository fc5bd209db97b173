// Remembers a change such as "-25" that is typed into a sheet's hit points, because the update only has the new value.
import { Subscription } from "../../core/events";
import { changeTypedIn } from "../../dnd5e/death";
import type { Actor5e } from "../../dnd5e/documents";
import { updated } from "./documents";
import { actorSheetRendered } from "./renders";

/** A sheet saves typed input at once, so older input must have been rejected. */
const TYPING_MILLISECONDS = 2000;

const typedChanges = new WeakMap<Actor5e, { amount: number | undefined; until: number }>();
const watchedSheets = new WeakSet<HTMLElement>();

export function setTypedChange(actor: Actor5e, amount: number | undefined): void {
  typedChanges.set(actor, { amount, until: Date.now() + TYPING_MILLISECONDS });
}

/** Call this while the update is being made. Damage is negative. */
export function typedChangeOf(actor: Actor5e): number | undefined {
  const typed = typedChanges.get(actor);
  return typed && typed.until > Date.now() ? typed.amount : undefined;
}

export const typedHitPoints = new Subscription((on) => {
  on(actorSheetRendered, ({ document: actor }, sheet) => {
    if (watchedSheets.has(sheet)) return;
    watchedSheets.add(sheet);
    sheet.addEventListener("change", (change) => setTypedChange(actor, changeTypedIn(change)), { capture: true });
  });
  on(updated("Actor"), (actor) => typedChanges.delete(actor));
});
