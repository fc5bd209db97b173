import { isCreature, type Actor5e } from "../../../dnd5e/documents";
import { restDialogParts, type RestDialog } from "../../../dnd5e/rests";
import { bindActions } from "../../../foundry/actions";
import { markAsAdded } from "../../../foundry/rerender";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import type { Plan } from "../conditions/plan";
import { allDiceSpent, breatherTextData, options } from "./options";
import { breakRun, completesShortRest, hasSpentDice, runOf } from "./run";

const breatherTemplate = template("rests/breather");

function hintFor(actor: Actor5e): string {
  if (!isCreature(actor)) return t("breather.hintGroup", breatherTextData(options()));
  if (completesShortRest(actor)) return t("breather.hintLast");
  return hasSpentDice(actor) ? allDiceSpent() : t("breather.hint", breatherTextData(options()));
}

/** Turns dnd5e's short rest dialog into the breather's, with the count instead of its hint. */
export function showBreather(dialog: RestDialog, element: HTMLElement): void {
  const { actor, config } = dialog;
  if (config.type !== "breather") return;
  const { body, hint, autoHitDice } = restDialogParts(element);
  const single = isCreature(actor);
  const run = runOf(actor);
  const { count } = options();

  hint?.remove();
  if (single && !completesShortRest(actor)) autoHitDice?.remove();
  const view = {
    single,
    hint: config.forbidsHitDice ? t("breather.hintNoDice") : hintFor(actor),
    number: Math.min(run + 1, count),
    of: count,
    mayBreak: game.user.isGM && run > 0,
    pips: Array.from({ length: count }, (_, index) => ({ done: index < run, now: index === run })),
  };
  const actions = {
    async breakRun(): Promise<void> {
      await breakRun(actor);
      dialog.render();
    },
  };
  body?.prepend(markAsAdded(bindActions(breatherTemplate(view), actions)));
}

export function lockHitDie({ actor, config }: RestDialog, element: HTMLElement, plans: Plan[]): void {
  if (config.type !== "breather") return;
  const isLocked = hasSpentDice(actor) || plans.some(({ refused }) => refused);
  restDialogParts(element).hitDie?.toggleAttribute("disabled", isLocked);
}
