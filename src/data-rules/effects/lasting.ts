// Effects that last: a status, an effect from one of the world's items, a changed number, advantage on rolls to come.
import type { Creature } from "../../dnd5e/documents";
import { effectNames, findEffect, statusData, statusesWith } from "../../dnd5e/world-effects";
import { changeStat, STAT_CHANGES, STATS, type Stat, type StatChange } from "../../dnd5e/stats";
import { t } from "../../foundry/text";
import { ruleName } from "../../rulebook/rule";
import { named, statuses } from "../choices";
import { ENDS, keepEdges, keepLasting, keepStats, planLasting, TESTS } from "../lasting";
import { defineEffect, type Field, type Planning } from "../vocabulary";
import { amountsFor, who, whom } from "./whom";

const until = {
  type: "choice",
  initial: "next-turn",
  needs: ["event"],
  choices: named("until", ENDS),
} as const satisfies Field;

type Given = Parameters<typeof planLasting>[2];

function give(
  planning: Planning,
  { actor, name }: { actor: Creature; name: string },
  what: string,
  lasting: Given,
  data?: Record<string, unknown>,
): void {
  if (planLasting(planning, actor, lasting, data ?? { name: `${ruleName(planning.rule)}: ${what}` }))
    planning.say(t("own.done.lasts", { name, what, until: t(`own.until.${lasting.until}`) }));
}

export const LASTING_EFFECTS = [
  defineEffect({
    id: "status",
    fields: { status: { type: "choice", initial: "prone", required: true, choices: statuses }, until, who },
    start: keepLasting,
    plan({ status, until: end, who: chosen }, planning) {
      const what = statuses()[status] ?? status;
      for (const one of whom(chosen, planning)) {
        if (end !== "removed") give(planning, one, what, { until: end }, statusData(status));
        else if (!one.actor.statuses.has(status)) {
          planning.consequence.setStatus(one.actor, status, true);
          planning.say(t("own.done.lasts", { name: one.name, what, until: t("own.until.removed") }));
        }
      }
    },
  }),
  defineEffect({
    id: "end-status",
    fields: { status: { type: "choice", initial: "prone", required: true, choices: statuses }, who },
    plan({ status, who: chosen }, planning) {
      for (const { actor, name } of whom(chosen, planning)) {
        // An effect that gives other statuses too, beyond those that this one brings along, is left.
        const brought = statusesWith(status);
        const bearing = actor.effects.filter(
          ({ statuses: given }) => given.has(status) && [...given].every((id) => brought.includes(id)),
        );
        for (const effect of bearing) planning.consequence.delete(effect);
        if (bearing.length) planning.say(t("own.done.ended", { name, what: statuses()[status] }));
      }
    },
  }),
  defineEffect({
    id: "effect",
    fields: { effect: { type: "text", initial: "", required: true, suggestions: effectNames }, until, who },
    lacks: ({ effect }) => (findEffect(effect) ? undefined : t("own.lacks.effect", { effect })),
    start: keepLasting,
    plan({ effect, until: end, who: chosen }, planning) {
      for (const one of whom(chosen, planning)) give(planning, one, effect, { until: end }, findEffect(effect));
    },
  }),
  defineEffect({
    id: "stat",
    fields: {
      stat: { type: "choice", initial: "armor-class", required: true, choices: named("stats", STATS) },
      how: { type: "choice", initial: "add", choices: named("how", STAT_CHANGES) },
      formula: { type: "formula", initial: "1", required: true, fixed: true },
      until,
      who,
    },
    words: ({ until: end }, gives) => ({ until: gives.includes("event") ? t(`own.until.${end}`) : "" }),
    start: keepStats,
    changesWith: "prepared",
    change({ stat, how, formula }, { actor }) {
      const amount = Roll.create(formula, actor.getRollData()).evaluateSync().total ?? 0;
      changeStat(actor, stat as Stat, how as StatChange, amount);
    },
    async plan({ stat, how, formula, until: end, who: chosen }, planning) {
      for (const one of await amountsFor(formula, chosen, planning)) {
        const change = { stat: stat as Stat, how: how as StatChange, amount: one.amount };
        const what = t("own.done.stat", { stat: t(`own.stats.${stat}`), how: t(`own.how.${how}`), amount: one.amount });
        give(planning, one, what, { until: end, stat: change });
      }
    },
  }),
  defineEffect({
    id: "edge",
    fields: {
      edge: { type: "choice", initial: "advantage", choices: named("edges", ["advantage", "disadvantage"]) },
      on: { type: "choice", initial: "attack", choices: named("rolls", [...Object.keys(TESTS), "any"]) },
      until,
      who,
    },
    start: keepEdges,
    plan({ edge, on, until: end, who: chosen }, planning) {
      const what = t("own.done.edge", { edge: t(`own.edges.${edge}`), on: t(`own.rolls.${on}`) });
      for (const one of whom(chosen, planning)) give(planning, one, what, { until: end, edge: { edge, on } });
    },
  }),
];
