import { defineRule, type On } from "../../../core/rules/rule";
import { isCreature } from "../../../dnd5e/documents";
import {
  changeRestType,
  durationForAllVariants,
  restDialogParts,
  useHitDiceDialog,
  type RestDialog,
  type RestResult,
} from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { restDialogRendered } from "../../../game/events/renders";
import { isLongRest, restSteps, type Rest } from "../../../game/events/rests";
import { moveClockFor } from "../../../game/rests/rest-clock";
import { planRests } from "../conditions";
import type { Planner } from "../conditions/plan";
import { setSlotShare, SHARES } from "../conditions/shares";
import { describeRevision, options, OPTIONS, REST_TYPES, revisionOf } from "./options";

// Changes how long the standard rests take and what they restore. By default it only restores all hit dice.

/** A rest type that another rule has made from the long rest restores hit dice as the long rest does. */
function planHitDice({ config }: Planner): void {
  const share = SHARES[revisionOf(isLongRest(config) ? "long" : config.type).hitDice ?? ""];
  if (share === undefined) return;
  config.fraction = share;
  // dnd5e restores at least one die, even if the fraction is 0.
  if (!share) config.maxHitDice = 0;
}

function planRevision(planner: Planner): void {
  const { config, say } = planner;
  const revision = revisionOf(config.type);
  const { percent, hitDice, slots, features, levels } = revision;
  // A long rest's card only mentions all hit dice if some were spent.
  const lines = describeRevision(config.type, {
    ...revision,
    hitDice: hitDice === "all" && config.type === "long" ? undefined : hitDice,
  });
  for (const line of config.askedAs ? [] : lines) say("note", line);
  if (lines.length) config.hidesSystemHint = true;
  if (config.forbidsHitDice) config.autoHD = false;
  if (levels !== undefined) config.exhaustionDelta = -levels;
  if (percent !== undefined) config.hitPointShare = percent / 100;
  if (features) config.featureShare = SHARES[features];
  if (slots) setSlotShare(planner, slots);
  config.slotsByLevel = options().slotsByLevel;
}

/** A rest that is part of a short rest, such as a breather, follows the short rest. */
function allowSpending({ actor, config }: Rest): void {
  const { shortSpending, longSpending } = options();
  config.forbidsHitDice = !isLongRest(config) && !shortSpending;
  if (config.type === "long" && longSpending) useHitDiceDialog(actor, config);
}

function removeHitDice({ config }: RestDialog, element: HTMLElement): void {
  if (!config.forbidsHitDice) return;
  const { hitDie, autoHitDice } = restDialogParts(element);
  autoHitDice?.remove();
  (hitDie?.closest("fieldset") ?? hitDie)?.remove();
}

function reportHitDice({ actor, config, note }: Rest, result: RestResult): void {
  if (!isCreature(actor) || !CONFIG.DND5E.restTypes[config.type]?.recoverHitDice) return;
  const { value, max } = actor.system.attributes.hd;
  const spent = isCreature(result.clone) ? result.clone.system.attributes.hd.value - value : 0;
  // dnd5e's card would report the difference as the dice that a short rest spent, or that a long rest restored.
  result.dhd = isLongRest(config) ? result.deltas.hitDice + spent : -spent;
  const restoresAll = options().longHitDice === "all" && config.fraction === 1 && config.maxHitDice === undefined;
  if (value < max && restoresAll && isLongRest(config)) note(t("full-hit-dice.note"));
}

function changeRestTypes(on: On): void {
  const timed = REST_TYPES.filter((type) => revisionOf(type).minutes);
  for (const type of timed)
    on.stop(changeRestType(type, { duration: durationForAllVariants(revisionOf(type).minutes ?? 0) }));
  if (timed.length) moveClockFor(on, ...timed);
  if (revisionOf("short").hitDice) on.stop(changeRestType("short", { recoverHitDice: true }));
}

export const shortAndLongRests = defineRule({
  id: "full-hit-dice",
  order: 230,
  sets: { realms: true, sylvania: true },
  options: OPTIONS,
  start(on) {
    changeRestTypes(on);
    on(restSteps.asked, allowSpending);
    planRests(on, planHitDice);
    planRests(on, planRevision);
    on(restDialogRendered, removeHitDice);
    on(restSteps.worked, reportHitDice);
  },
});
