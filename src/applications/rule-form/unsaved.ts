// An unsaved draft is kept when its window closes, and is never discarded without asking.
import { ruleName } from "../../core/rules/rule";
import { confirm } from "../../foundry/open-windows";
import { paragraph, t } from "../../foundry/text";
import { ownRuleData } from "../../own-rules/storage";
import type { Draft } from "./draft";

const kept = new WeakMap<User.Implementation, Draft | undefined>();

export const keptDraft = (): Draft | undefined => kept.get(game.user);

/** Call this whenever the draft changes, with undefined if it has no unsaved changes. */
export const keepDraft = (draft: Draft | undefined): void => void kept.set(game.user, draft);

// This makes the browser ask before it closes or reloads the page.
window.addEventListener("beforeunload", (event) => keptDraft() && event.preventDefault());

export const mayDiscard = ({ name }: Draft): Promise<boolean> =>
  confirm(t("form.discard"), name.trim() ? t("form.discardSure", { name }) : t("form.discardUnnamed"));

/** Asks what to do with a pasted rule whose id already exists. Resolves to undefined if the GM cancels. */
export async function resolveDuplicateId(draft: Draft): Promise<Draft | undefined> {
  if (!draft.id || !ownRuleData(draft.id)) return draft;
  const choice: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title: t("form.paste") },
    content: paragraph(t("form.sameId", { name: ruleName(draft.id) })),
    buttons: [
      { action: "both", label: t("form.keepBoth"), default: true },
      { action: "replace", label: t("form.replace") },
    ],
  });
  if (choice === "both") return { ...draft, id: undefined };
  return choice === "replace" ? draft : undefined;
}
