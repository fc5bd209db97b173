import { isCreature } from "../../../dnd5e/documents";
import { restDialogParts, type RestDialog } from "../../../dnd5e/rests";
import { bindActions } from "../../../foundry/actions";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { breakBreathers, BREATHERS_IN_A_SHORT_REST, completesShortRest, dieSpentFlag, runOf } from "./run";

const breatherTemplate = template("rests/breather");

/** Turns the system's short-rest dialog into the breather's: the count in place of its hint, and one hit die. */
export function showBreather(dialog: RestDialog, element: HTMLElement): void {
  const { actor, config } = dialog;
  if (config.type !== "breather") return;
  const { body, hint, hitDie, autoHitDice } = restDialogParts(element);
  const single = isCreature(actor);
  const [run, completes] = [runOf(actor), completesShortRest(actor)];
  const dieSpent = !completes && !!dieSpentFlag.get(actor);

  hint?.remove();
  if (single && !completes) autoHitDice?.remove();
  hitDie?.toggleAttribute("disabled", dieSpent);
  const view = {
    single,
    completes,
    dieSpent,
    number: run + 1,
    of: BREATHERS_IN_A_SHORT_REST,
    mayBreak: game.user.isGM && run > 0,
    pips: Array.from({ length: BREATHERS_IN_A_SHORT_REST }, (_, index) => ({ done: index < run, now: index === run })),
  };
  const breakRun = async (): Promise<void> => {
    await breakBreathers(actor);
    dialog.render();
  };
  body?.prepend(mark(bindActions(breatherTemplate(view), { breakRun })));
}
