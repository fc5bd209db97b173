import { ruleName } from "../../core/rules/rule";
import { abilityLabel } from "../../dnd5e/d20-tests";
import type { Target } from "../../dnd5e/documents";
import { concentrationOn, type Effect5e } from "../../dnd5e/effects";
import { dependingOn, durationInSeconds } from "../../dnd5e/spell-use";
import { ABILITIES, abilityScoreChange, addStatChange, STAT_CHANGES, STATS, type StatChange } from "../../dnd5e/stats";
import { copyOfEffect, statusData } from "../../dnd5e/world-effects";
import type { Labels } from "../../foundry/fields";
import { documentAt } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { addStatus, exhaustionAfter, removeStatus, resistsStatus, STATE_STATUSES } from "../../game/actions";
import { plannedEffects } from "../../game/actions/planned-statuses";
import {
  addTimedEffect,
  EFFECT_ENDINGS,
  endTimedEffect,
  timedEffectsOf,
  type TimedData,
} from "../../game/actions/timed-effects";
import { DEADLY_EXHAUSTION } from "../../game/creatures/exhaustion";
import { labelsFromStrings, statuses } from "../choices";
import { applyAdvantageEffects, applyStatEffects, TESTS } from "../expiry";
import { lowestResult } from "../formulas";
import { findLinked } from "../links";
import { givenAtFlag, positionOf } from "../refunds";
import { defineEffect, type EffectField, type Planning } from "../vocabulary";
import { planExhaustion } from "./amounts";
import { RECIPIENT_FIELD, recipientsOf, targetFor, type Recipient } from "./recipients";

/** The durations that go by the world's clock, in seconds. */
const DURATIONS: Record<string, number | undefined> = {
  minute: 60,
  "ten-minutes": 600,
  hour: 3600,
  "eight-hours": 28_800,
  day: 86_400,
};

export const UNTIL_FIELD = {
  type: "choice",
  initial: "next-turn",
  needs: ["event"],
  valueNeeds: { "spell-ends": ["item"] },
  choices: labelsFromStrings("until", [...EFFECT_ENDINGS, "spell-ends", ...Object.keys(DURATIONS)]),
} as const satisfies EffectField;

const statusField = {
  type: "choice",
  initial: "prone",
  required: true,
  choices: statuses,
} as const satisfies EffectField;

const statLabels = (): Labels => ({
  ...labelsFromStrings("stats", STATS)(),
  ...Object.fromEntries(ABILITIES.map((id) => [id, t("own.abilityScore", { ability: abilityLabel(id) })])),
});

const asStatChange = (stat: string, how: string, amount: number): StatChange => ({ stat, how, amount }) as StatChange;

/** Returns what makes an effect end with the spell that was cast: its concentration, or else its duration. */
function untilSpellEnds(
  { rule, item, consequence }: Planning,
  actor: Target,
): { spell: TimedData["spell"]; data: Changes } {
  if (!item) refuse("request.gone");
  const [seconds, concentration] = [durationInSeconds(item), concentrationOn(item)];
  // Casting the spell again replaces what the last casting gave.
  for (const old of timedEffectsOf(actor).filter(
    (each) => each.rule === rule && each.spell?.identifier === item.identifier,
  ))
    if (!plannedEffects(consequence, old.effect.parent as Target).some(({ id }) => id === old.effect.id))
      endTimedEffect(consequence, actor, old);
  return {
    spell: { identifier: item.identifier, seconds, endsAt: seconds && game.time.worldTime + seconds },
    data: concentration ? dependingOn(concentration) : {},
  };
}

/** Returns what else an effect needs to end at the right time. A duration works like a spell with no name. */
function timingFor(planning: Planning, actor: Target, until: string): { spell?: TimedData["spell"]; data?: Changes } {
  const seconds = DURATIONS[until];
  if (seconds) return { spell: { seconds, identifier: "", endsAt: game.time.worldTime + seconds } };
  return until === "spell-ends" ? untilSpellEnds(planning, actor) : {};
}

function give(
  planning: Planning,
  { actor, name }: Recipient,
  what: string,
  timed: Omit<TimedData, "rule">,
  data: Changes = {},
): void {
  const { rule, consequence, say } = planning;
  const { spell, data: spellData } = timingFor(planning, actor, timed.until);
  if (
    addTimedEffect(
      consequence,
      actor,
      { rule, ...timed, ...(spell && { spell }) },
      { name: `${ruleName(rule)}: ${what}`, ...data, ...spellData },
    )
  )
    say(t("own.done.lasts", { name, what, until: t(`own.until.${timed.until}`) }));
}

/** Being dead or stable never expires. */
const endOf = (status: string, end: string): string => (STATE_STATUSES.includes(status) ? "removed" : end);

export const giveEffect = (planning: Planning, recipient: Recipient, effect: Effect5e, until: string): void =>
  give(planning, recipient, effect.name, { until }, copyOfEffect(effect));

export function giveStatus(planning: Planning, recipient: Recipient, status: string, until: string): void {
  const { actor, name } = recipient;
  const end = endOf(status, until);
  const what = statuses()[status] ?? status;
  if (status === "exhaustion")
    planExhaustion(
      planning,
      recipient,
      exhaustionAfter(planning.consequence, actor) ? 0 : 1,
      end,
      timingFor(planning, actor, end).spell,
    );
  else if (resistsStatus(actor, status)) planning.say(t("own.done.immune", { name, what }));
  else if (end !== "removed") give(planning, recipient, what, { until: end }, statusData(status));
  else if (addStatus(planning.consequence, actor, status))
    planning.say(t("own.done.lasts", { name, what, until: t("own.until.removed") }));
}

export const TIMED_EFFECTS = [
  defineEffect({
    id: "status",
    fields: { status: statusField, until: UNTIL_FIELD, who: RECIPIENT_FIELD },
    textData: ({ status, until: end }) => ({ until: t(`own.until.${endOf(status, end)}`) }),
    plan({ status, until: end, who: chosen }, planning) {
      for (const recipient of recipientsOf(chosen, planning)) giveStatus(planning, recipient, status, end);
    },
  }),
  defineEffect({
    id: "end-status",
    fields: { status: statusField, who: RECIPIENT_FIELD },
    plan({ status, who: chosen }, planning) {
      for (const recipient of recipientsOf(chosen, planning)) {
        if (status === "exhaustion") planExhaustion(planning, recipient, -DEADLY_EXHAUSTION, "removed");
        else if (removeStatus(planning.consequence, recipient.actor, status))
          planning.say(t("own.done.ended", { name: recipient.name, what: statuses()[status] }));
      }
    },
  }),
  defineEffect({
    id: "effect",
    fields: {
      effect: { type: "document", documentName: "ActiveEffect", initial: "", required: true },
      until: UNTIL_FIELD,
      who: RECIPIENT_FIELD,
    },
    missingDocument: ({ effect }) =>
      findLinked("ActiveEffect", effect) ? undefined : t("own.lacks.effect", { effect }),
    plan({ effect, until: end, who: chosen }, planning) {
      const found = documentAt(findLinked("ActiveEffect", effect)?.uuid);
      if (!(found instanceof ActiveEffect)) refuse("own.lacks.effect", { effect });
      for (const recipient of recipientsOf(chosen, planning)) giveEffect(planning, recipient, found, end);
    },
  }),
  defineEffect({
    id: "stat",
    fields: {
      stat: {
        type: "choice",
        initial: "armor-class",
        required: true,
        choices: statLabels,
        valueNeeds: Object.fromEntries(ABILITIES.map((ability) => [ability, ["event"]])),
      },
      how: { type: "choice", initial: "add", choices: labelsFromStrings("how", STAT_CHANGES) },
      formula: { type: "formula", initial: "1", required: true, fixed: true },
      until: UNTIL_FIELD,
      who: RECIPIENT_FIELD,
    },
    textData: ({ until: end }, gives) => ({ until: gives.includes("event") ? t(`own.until.${end}`) : "" }),
    start: applyStatEffects,
    changesWith: "prepared",
    change({ stat, how, formula }, { actor }, { rule }) {
      addStatChange(actor, asStatChange(stat, how, lowestResult({ rule, actor, targets: [] }, formula)));
    },
    plan({ stat, how, formula, until: end, who: chosen }, planning) {
      for (const recipient of recipientsOf(chosen, planning)) {
        const amount = planning.lowest(formula, targetFor(chosen, recipient));
        const what = t("own.done.stat", {
          stat: statLabels()[stat],
          how: t(`own.how.${how}`),
          amount: Number(amount.toFixed(2)),
        });
        const change = asStatChange(stat, how, amount);
        const data = stat === "speed" ? { [givenAtFlag.path]: positionOf(recipient.actor) } : {};
        if (ABILITIES.includes(stat))
          give(planning, recipient, what, { until: end }, abilityScoreChange(recipient.actor, change));
        else give(planning, recipient, what, { until: end, stat: change }, data);
      }
    },
  }),
  defineEffect({
    id: "edge",
    fields: {
      edge: {
        type: "choice",
        initial: "advantage",
        choices: labelsFromStrings("edges", ["advantage", "disadvantage"]),
      },
      on: { type: "choice", initial: "attack", choices: labelsFromStrings("rolls", [...Object.keys(TESTS), "any"]) },
      until: UNTIL_FIELD,
      who: RECIPIENT_FIELD,
    },
    start: applyAdvantageEffects,
    plan({ edge, on, until: end, who: chosen }, planning) {
      const what = t("own.done.edge", { edge: t(`own.edges.${edge}`), on: t(`own.rolls.${on}`) });
      for (const recipient of recipientsOf(chosen, planning))
        give(planning, recipient, what, { until: end, edge: { edge, on } });
    },
  }),
];
