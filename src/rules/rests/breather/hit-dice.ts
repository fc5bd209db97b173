import type { On } from "../../../core/rules/rule";
import type { Actor5e } from "../../../dnd5e/documents";
import { openRestDialogs, type RestDialog } from "../../../dnd5e/rests";
import { beforeHitDie, hitDieRolled, hitDieSpent } from "../../../game/events/hit-points";
import { restSteps } from "../../../game/events/rests";
import { blockReasonsIn, plansFor } from "../conditions/plan";
import { allDiceSpent } from "./options";
import { completesShortRest, diceSpent, hasSpentDice, runChanges, runOf } from "./run";

/** The actors whose breather spends its hit dice without a dialog. */
const automatic = new WeakSet<Actor5e>();

/** The actors whose hit die has been rolled but not stored yet, so that a double click only spends one. */
const rolling = new WeakSet<Actor5e>();

const dialogOf = (actor: Actor5e): RestDialog | undefined =>
  openRestDialogs().find((dialog) => dialog.actor === actor && dialog.config.type === "breather");

const isLimited = (actor: Actor5e): boolean =>
  !completesShortRest(actor) && (automatic.has(actor) || !!dialogOf(actor));

/** A die is spent before the breather is confirmed, and its healing would remove the reason to refuse the breather. */
function blockReasonFor(actor: Actor5e): string | undefined {
  const dialog = dialogOf(actor);
  const plan = dialog && plansFor(actor, dialog.config).find(({ refused }) => refused);
  return plan && blockReasonsIn(plan)[0]?.text;
}

export function limitHitDice(on: On): void {
  on(restSteps.asked, ({ actor }) => {
    automatic.delete(actor);
    rolling.delete(actor);
  });
  on(restSteps.begun, ({ actor, config }) => {
    if (config.type === "breather" && config.autoHD) automatic.add(actor);
  });
  on(restSteps.worked, ({ actor }) => void automatic.delete(actor));
  on(beforeHitDie, ({ actor, refuse, cancel }) => {
    const blockReason = blockReasonFor(actor);
    if (blockReason && refuse(blockReason)) return;
    if (!isLimited(actor)) return;
    if (rolling.has(actor) || (hasSpentDice(actor) && automatic.has(actor))) return cancel();
    if (hasSpentDice(actor) && refuse(allDiceSpent())) return;
    rolling.add(actor);
  });
  on(hitDieRolled, ({ actor, updates }) => {
    if (isLimited(actor)) Object.assign(updates, runChanges(runOf(actor), diceSpent(actor) + 1));
  });
  on(hitDieSpent, ({ actor }) => void rolling.delete(actor));
}
