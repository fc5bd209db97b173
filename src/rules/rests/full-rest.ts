import { defineRule, type On, type Rule } from "../../core/rules/rule";
import { defaultRestMinutes, durationForAllVariants } from "../../dnd5e/rests";
import { stringKey, t } from "../../foundry/text";
import { DEADLY_EXHAUSTION } from "../../game/creatures/exhaustion";
import { moveClockFor } from "../../game/rests/rest-clock";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";
import { addRest, guardRestType } from "./rest-type";

const OPTIONS = {
  hours: { type: "number", initial: 24, min: 8, max: 720 },
  allHitDice: { type: "boolean", initial: true },
  exhaustion: { type: "number", initial: DEADLY_EXHAUSTION, min: 1, max: DEADLY_EXHAUSTION },
  benefits: { type: "text", initial: "" },
} as const;

function registerRestType(on: On): void {
  addRest(on, "full", {
    ...CONFIG.DND5E.restTypes.long,
    label: t("full-rest.name"),
    icon: "fa-solid fa-house-chimney",
    // A long rest may take a week under dnd5e's variant or another rule, and a full rest is never shorter than that.
    get duration() {
      return durationForAllVariants(Math.max(fullRest.options.hours * 60, defaultRestMinutes("long")));
    },
    exhaustionDelta: -fullRest.options.exhaustion,
    chat: stringKey("full-rest.result"),
  });
}

function addBenefits({ config, say, change }: Planner): void {
  if (config.type !== "full") return;
  const { allHitDice, benefits } = fullRest.options;
  config.recoverLongRestResources = true;
  config.hidesSystemHint = true;
  if (allHitDice) Object.assign(config, { fraction: 1, maxHitDice: undefined });
  say("note", t("full-rest.note", { hours: Math.round(config.duration / 60) }));
  if (benefits) say("note", benefits);
  // Whatever ends on a long rest, in dnd5e or in another rule, also ends on this one.
  change((result) => (result.longRest = true));
}

export const fullRest: Rule<typeof OPTIONS> = defineRule({
  id: "full-rest",
  order: 260,
  sets: { coromor: true },
  options: OPTIONS,
  needs: ["CONFIG.DND5E.restTypes.long.dialogClass"],
  init: () => guardRestType("full-rest", "full"),
  start(on) {
    registerRestType(on);
    planRests(on, addBenefits);
    moveClockFor(on, "full");
  },
});
