import { usualMinutes } from "../../dnd5e/rests";
import { stringKey, t } from "../../foundry/text";
import { defineRule, type On, type Rule } from "../../rulebook/rule";
import { DEADLY_EXHAUSTION } from "../../play/creatures/exhaustion";
import { moveClockFor } from "../../play/time/rest-clock";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";
import { offerRest } from "./rest-type";

const OPTIONS = {
  hours: { type: "number", initial: 24, min: 8, max: 720 },
  allHitDice: { type: "boolean", initial: true },
  exhaustion: { type: "number", initial: DEADLY_EXHAUSTION, min: 1, max: DEADLY_EXHAUSTION },
  benefits: { type: "text", initial: "" },
} as const;

function registerRestType(on: On): void {
  // Under the gritty variant a long rest is a week, and a full rest is never the shorter.
  const minutes = Math.max(fullRest.options.hours * 60, usualMinutes("long"));
  offerRest(on, "full", {
    ...CONFIG.DND5E.restTypes.long,
    label: t("full-rest.name"),
    icon: "fa-solid fa-house-chimney",
    duration: { normal: minutes, gritty: minutes, epic: minutes },
    exhaustionDelta: -fullRest.options.exhaustion,
    chat: stringKey("full-rest.result"),
  });
}

function addBenefits({ config, say, change }: Planner): void {
  if (config.type !== "full") return;
  const { allHitDice, benefits } = fullRest.options;
  config.recoverLongRestResources = true;
  if (allHitDice) config.fraction = 1;
  say("note", t("full-rest.note", { hours: Math.round(config.duration / 60) }));
  if (benefits) say("note", benefits);
  change((result) => (result.longRest = true));
}

export const fullRest: Rule<typeof OPTIONS> = defineRule({
  id: "full-rest",
  order: 260,
  sets: { coromor: true },
  options: OPTIONS,
  needs: ["CONFIG.DND5E.restTypes.long.dialogClass"],
  start(on) {
    registerRestType(on);
    planRests(on, addBenefits);
    moveClockFor(on, "full");
  },
});
