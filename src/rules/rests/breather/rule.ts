import { requireOwner } from "../../../core/requests";
import { defineRule, type On } from "../../../core/rules/rule";
import { isCreature } from "../../../dnd5e/documents";
import { durationForAllVariants, restingCreaturesOf, type RestConfig, type RestResult } from "../../../dnd5e/rests";
import { stringKey, t } from "../../../foundry/text";
import { combatJoined, describeCombat, inCombat } from "../../../game/combat/combats";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameOf } from "../../../game/creatures/names";
import { fallOf } from "../../../game/dying";
import { afterUse } from "../../../game/events/activities";
import { d20Rolled } from "../../../game/events/d20";
import { hitPointsLost } from "../../../game/events/hit-points";
import type { Stoppable } from "../../../game/events/refusals";
import { restDialogRendered } from "../../../game/events/renders";
import { restSteps, typeAskedFor, type Rest } from "../../../game/events/rests";
import { endOfRest, moveClockFor } from "../../../game/rests/rest-clock";
import { deskCells } from "../../../game/ui/desk";
import { planRests } from "../conditions";
import { plansShown } from "../conditions/dialog";
import type { Planner } from "../conditions/plan";
import { addRest, guardRestType } from "../rest-type";
import { lockHitDie, showBreather } from "./dialog";
import { limitHitDice } from "./hit-dice";
import { breatherTextData, OPTIONS, options } from "./options";
import { breakRun, completesShortRest, hasRun, runChanges, runOf } from "./run";

function registerRestType(on: On): void {
  addRest(on, "breather", {
    label: t("breather.name"),
    icon: "fa-solid fa-wind",
    duration: durationForAllVariants(options().minutes),
    dialogClass: CONFIG.DND5E.restTypes.short?.dialogClass,
    chat: stringKey("breather.result"),
  });
}

function refuseInCombat({ actor, config, refuse }: Rest & Stoppable): void {
  const combatant =
    config.type === "breather" && !config.isRuling && restingCreaturesOf(actor, config.targets).find(inCombat);
  if (combatant) refuse(t("breather.inFight", { fight: describeCombat(combatant) }), { evenForGM: true });
}

function refuseWhileDying({ sleeper, config, say }: Planner): void {
  const { phase } = fallOf(sleeper);
  if (typeAskedFor(config) !== "breather" || (phase !== "dying" && phase !== "dead")) return;
  say("obstacle", t(phase === "dead" ? "breather.dead" : "breather.dying", { name: nameOf(sleeper) }));
  // When the GM allows it from the refusal's card, there is no dialog to spend the hit die in.
  if (config.isRuling && phase === "dying") config.autoHD = true;
}

/** The last breather in a row becomes a short rest, before dnd5e calculates what is recovered. */
function completeShortRest({ actor, config }: Rest): void {
  if (config.type !== "breather" || !isCreature(actor) || !completesShortRest(actor)) return;
  Object.assign(config, { type: "short", askedAs: "breather" } satisfies Partial<RestConfig>);
}

function countRun({ actor, config, note }: Rest, { updateData }: RestResult): void {
  const run = config.type === "breather" ? runOf(actor) + 1 : 0;
  if (run) note(t("breather.count", { number: run, of: options().count }));
  if (config.askedAs === "breather") note(t("breather.completed", breatherTextData(options())));
  if (run || hasRun(actor)) Object.assign(updateData, runChanges(run, 0, endOfRest(actor, config)));
}

function breakRunOnExertion(on: On): void {
  on(d20Rolled.only("attack"), ({ actor }) => breakRun(actor));
  on(afterUse, ({ activity }) => (activity.item.type === "spell" ? breakRun(activity.actor) : undefined));
  on(hitPointsLost, breakRun);
}

export async function breakBreathers(actor: unknown): Promise<void> {
  await breakRun(requireOwner(game.user, creatureFrom(actor)));
}

export const breather = defineRule({
  id: "breather",
  order: 200,
  sets: { realms: true },
  options: OPTIONS,
  needs: ["CONFIG.DND5E.restTypes.short.dialogClass"],
  init: () => guardRestType("breather", "breather"),
  start(on) {
    registerRestType(on);
    on(restSteps.asked, refuseInCombat);
    on(restSteps.confirmed, refuseInCombat);
    on(restSteps.confirmed, completeShortRest);
    planRests(on, refuseWhileDying);
    limitHitDice(on);
    moveClockFor(on, "breather");
    on(restSteps.worked, countRun);
    on(combatJoined, (combatant) => breakRun(combatant.actor));
    if (options().exertionBreaks) breakRunOnExertion(on);
    on(restDialogRendered, showBreather);
    on(plansShown, lockHitDie);
    on(deskCells, (actor, add) =>
      add({
        id: "breathers",
        label: t("breather.column"),
        value: runOf(actor),
        max: options().count - 1,
        set: (value) => actor.update(runChanges(value)),
      }),
    );
  },
});
