// Replaces dnd5e's effects of exhaustion, under either edition, with the same penalty for each level.
import { defineRule } from "../../core/rules/rule";
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import { EXHAUSTION_CONFIG, suspendExhaustionEffects } from "../../dnd5e/exhaustion";
import { toFeet } from "../../dnd5e/lengths";
import { resetActors } from "../../dnd5e/preparation";
import { addStatChange } from "../../dnd5e/stats";
import { read } from "../../foundry/lookup";
import { t } from "../../foundry/text";
import { canBeExhausted } from "../../game/actions";
import { exhaustionOf } from "../../game/creatures/exhaustion";
import { beforeD20 } from "../../game/events/d20";
import { initiativeBuilding } from "../../game/events/initiative";
import { statsGathered } from "../../game/events/preparation";
import { pendingInitiative } from "../../own-rules/triggers/pending-initiative";

/** A creature can keep its levels while it is immune, for example in another form. */
const levelsOf = (actor: Actor5e): number =>
  isCreature(actor) && exhaustionOf(actor) && canBeExhausted(actor) ? exhaustionOf(actor) : 0;

function addPenalty(actor: Actor5e, add: (formula: string, reason: string) => void): void {
  const levels = levelsOf(actor);
  const penalty = levels * flatExhaustion.options.rolls;
  if (penalty) add(`-${penalty}`, t("flat-exhaustion.reason", { levels }));
}

export const flatExhaustion = defineRule({
  id: "flat-exhaustion",
  order: 265,
  options: {
    rolls: { type: "number", initial: 1, min: 0, max: 5 },
    spellDC: { type: "number", initial: 1, min: 0, max: 5 },
    feet: { type: "number", initial: 0, min: 0, max: 30, step: 5 },
  },
  needs: [EXHAUSTION_CONFIG],
  start(on): void {
    const prepareAgain = (): void => resetActors((actor) => levelsOf(actor) > 0);
    on.stop(prepareAgain);
    on.stop(suspendExhaustionEffects());
    prepareAgain();
    // The initiative dialog starts from a roll that has the penalty already.
    on(beforeD20, ({ actor, kind, bonus }) => kind === "initiative" || addPenalty(actor, bonus));
    on(initiativeBuilding, (building) => addPenalty(building.actor, pendingInitiative(building).add));
    on(statsGathered, (actor) => {
      const levels = levelsOf(actor);
      if (!levels) return;
      const { spellDC, feet } = flatExhaustion.options;
      const feetPerUnit = toFeet(1, String(read(actor, "system.attributes.movement.units")));
      addStatChange(actor, { stat: "spell-dc", how: "add", amount: -levels * spellDC });
      addStatChange(actor, { stat: "speed", how: "add", amount: (-levels * feet) / feetPerUnit });
    });
  },
});
