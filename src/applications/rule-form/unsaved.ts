// A rule that is half written outlasts its window, and is never thrown away unasked.
import { ruleName } from "../../core/rules/rule";
import { confirm } from "../../foundry/open-windows";
import { paragraph, t } from "../../foundry/text";
import { ownRuleData } from "../../own-rules/storage";
import type { Draft } from "./draft";

const kept = new WeakMap<User.Implementation, Draft | undefined>();

export const keptDraft = (): Draft | undefined => kept.get(game.user);

/** Call whenever the draft changes, with nothing if it holds no unsaved work. */
export const keepDraft = (draft: Draft | undefined): void => void kept.set(game.user, draft);

// The browser asks before it closes or reloads the page.
window.addEventListener("beforeunload", (event) => keptDraft() && event.preventDefault());

export const mayDiscard = ({ name }: Draft): Promise<boolean> =>
  confirm(t("form.discard"), name.trim() ? t("form.discardSure", { name }) : t("form.discardUnnamed"));

/** For a pasted rule with the id of one in this world. Resolves to the draft to go on with, or to nothing. */
export async function settleSameId(draft: Draft): Promise<Draft | undefined> {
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
