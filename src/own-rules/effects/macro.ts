// Runs one of the world's macros on the GM's client. The module cannot know what it does, so it has no Undo.
import { runGuarded } from "../../core/rules/errors";
import { documentAt } from "../../foundry/lookup";
import { Refusal, refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { t } from "../../foundry/text";
import { tokenOf } from "../../game/grid/tokens";
import { defineEffect } from "../vocabulary";

/** A player who owns the macro could change the code that the GM's client runs. */
function problemWith(uuid: string): string | undefined {
  const macro = documentAt(uuid);
  if (!(macro instanceof Macro) || macro.pack) return t("own.lacks.macro");
  return players().some((user) => macro.testUserPermission(user, "OWNER"))
    ? t("own.lacks.ownMacro", { name: macro.name })
    : undefined;
}

function requireRunnable({ macro }: { macro: string }): void {
  if (!game.users.activeGM) refuse("request.noGM");
  const problem = problemWith(macro);
  if (problem) throw new Refusal(problem);
}

export const MACRO_EFFECT = defineEffect({
  id: "macro",
  fields: { macro: { type: "document", documentName: "Macro", initial: "", required: true } },
  missingDocument: ({ macro }) => problemWith(macro),
  check: requireRunnable,
  plan(params, { rule, actor, targets, item, consequence, say }) {
    requireRunnable(params);
    const macro = documentAt(params.macro) as Macro.Implementation;
    const scope = { actor, item, targets, token: tokenOf(actor)?.object ?? undefined };
    // A player could otherwise get the rule's cost back and keep what the macro gave.
    consequence.cause.rolled = true;
    // This is not awaited, because the macro may open a dialog or make a request.
    consequence.afterCommit(() => void runGuarded(rule, async () => macro.execute(scope as never)));
    say(t("own.done.macro", { name: macro.name }), true);
  },
});
