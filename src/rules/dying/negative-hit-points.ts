import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { enqueue } from "../../core/requests";
import { defineRule, type Rule } from "../../core/rules/rule";
import type { Creature } from "../../dnd5e/documents";
import { evaluateFixed } from "../../foundry/formula";
import { ownerIds } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { hitPointsChanged, hitPointsChanging, type ChangingHitPoints } from "../../game/combat/hit-point-changes";
import { hitPointTracking } from "../../game/combat/hit-point-tracking";
import { nameOf } from "../../game/creatures/names";
import { dyingOptions, dyingRules } from "../../game/dying/options";
import { fallOf } from "../../game/dying/record";
import { planFallStep } from "../../game/dying/steps";
import { sheetBar } from "../../game/ui/sheet-bar";

// dnd5e's hit points stop at 0. The fall's record counts the rest, and healing makes up for that first.

const RULE = "negative-hit-points";

export const USUAL_LIMIT = "@attributes.hp.max";

const OPTIONS = {
  diesAt: { type: "formula", initial: USUAL_LIMIT, fixed: true },
  stabilises: { type: "boolean", initial: false },
} as const;

const deficitOf = (actor: Creature): number => fallOf(actor).deficit ?? 0;

function absorbHealing({ actor, change, keep, adjust }: ChangingHitPoints): void {
  const deficit = change.kind === "healing" && negativeHitPoints.appliesTo(actor) ? deficitOf(actor) : 0;
  // A rest that restores all hit points does so from below 0 too.
  if (!deficit || (change.source === "long-rest" && change.amount >= change.room)) return;
  keep();
  adjust(() => {
    const from = change.amount;
    change.amount = Math.max(0, from - deficit);
    change.rules.push({ from, rule: RULE, to: change.amount });
  });
}

async function reportHealing(
  actor: Creature,
  { from, to }: { from: number; to: number },
  follows?: string,
): Promise<void> {
  const consequence = new Consequence(RULE, { follows });
  const record = to ? undefined : planFallStep(consequence, actor, { type: "mend", amount: from });
  if (record && negativeHitPoints.options.stabilises) planFallStep(consequence, actor, { type: "stabilise" });
  const text = t("negative-hit-points.healed", {
    name: nameOf(actor, "owners"),
    amount: from,
    hitPoints: to || String(-(record?.fall.deficit ?? 0)).replace("-", "−"),
  });
  if (record || to) await planAnnouncement(consequence, text, { whisper: ownerIds(actor) }).commit();
}

export const negativeHitPoints: Rule<typeof OPTIONS> = defineRule({
  id: RULE,
  order: 184,
  options: OPTIONS,
  appliesTo: "characters",
  start(on) {
    on.retain(dyingRules);
    on.retain(hitPointTracking);
    on(dyingOptions, (actor, dying) => {
      if (actor.system.attributes.hp.effectiveMax)
        dying.deadlyDeficit = Math.max(
          1,
          Math.abs(evaluateFixed(negativeHitPoints.options.diesAt, actor.getRollData())),
        );
    });
    on(hitPointsChanging, absorbHealing);
    on(hitPointsChanged, (actor, { rules }, step) => {
      const absorbed = rules.find(({ rule }) => rule === RULE);
      return absorbed && enqueue(() => reportHealing(actor, absorbed, step));
    });
    on(sheetBar, (actor, add) => {
      const deficit = negativeHitPoints.appliesTo(actor) && deficitOf(actor);
      if (deficit)
        add({ id: RULE, icon: "fa-heart-crack", place: "first", label: t("negative-hit-points.badge", { deficit }) });
    });
  },
});
