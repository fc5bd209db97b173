// Facts about the event that triggered a rule, about time, and about how often the rule has triggered.
import type { Creature } from "../../dnd5e/documents";
import { restTypes } from "../../dnd5e/rests";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { t } from "../../foundry/text";
import { combatantOf } from "../../game/combat/combats";
import { counterNames, labelsFromStrings, labelsOf, statuses } from "../choices";
import { counterValue } from "../counters/values";
import { minutesSince, SPANS, timesSoFar } from "../counts";
import { declaredCounters } from "../declarations";
import { triggerLabel } from "../sentence";
import { triggers, type Fact, type Occasion } from "../vocabulary";
import { targetCreatureOf } from "./creatures";

const SECONDS_IN = { minutes: 60, hours: 3600, days: 86_400 };

export const EVENT_FACTS: Fact[] = [
  {
    id: "trigger.id",
    needs: ["several"],
    type: "choice",
    choices: () => Object.fromEntries([...triggers.values()].map((trigger) => [trigger.id, triggerLabel(trigger)])),
    read: ({ trigger }) => trigger,
  },
  {
    id: "gained.statuses",
    needs: ["status"],
    type: "list",
    choices: statuses,
    read: ({ statuses: gained }) => gained && [...gained],
  },
  {
    id: "lost.statuses",
    needs: ["lost-status"],
    type: "list",
    choices: statuses,
    read: ({ lostStatuses: lost }) => lost && [...lost],
  },
  {
    id: "rested.type",
    needs: ["rest"],
    type: "text",
    suggestions: () => ({ ...labelsOf(CONFIG.DND5E.restTypes), ...labelsFromStrings("rests", [...restTypes])() }),
    normalize: (typed) => identifierFrom(typed).replace(/-rest$/, ""),
    read: ({ rest }) => rest,
  },
  {
    id: "changed.counter",
    needs: ["counter"],
    type: "choice",
    choices: counterNames,
    read: ({ changed }) => changed?.counter,
  },
  { id: "changed.by", needs: ["counter"], type: "number", read: ({ changed }) => changed?.by },
  { id: "choice.value", needs: ["choice"], type: "number", read: ({ choice }) => choice?.value },
  { id: "choice.name", needs: ["choice"], type: "text", read: ({ choice }) => choice?.name },
  { id: "fight.round", needs: ["event"], type: "number", read: ({ actor }) => combatantOf(actor)?.parent?.round },
  // These count how often the clock passes a full hour, for example, so that six steps of ten minutes make one.
  ...Object.entries(SECONDS_IN).map(([unit, seconds]): Fact => ({
    id: `time.${unit}`,
    needs: ["time"],
    type: "number",
    read: ({ time }) => time && Math.floor(time.to / seconds) - Math.floor(time.from / seconds),
  })),
  ...SPANS.map((span): Fact => ({
    id: `times.${span}`,
    needs: ["event"],
    type: "number",
    isCount: true,
    read: ({ actor }, rule) => timesSoFar(actor, rule, span),
  })),
  {
    id: "minutes.sinceHappened",
    needs: ["event"],
    type: "number",
    isCaptured: true,
    read: ({ actor }, rule) => minutesSince(actor, rule, "happened"),
  },
  {
    id: "minutes.sinceTriggered",
    needs: ["event"],
    type: "number",
    isCount: true,
    read: ({ actor }, rule) => minutesSince(actor, rule, "triggered"),
  },
];

/** Each counter is a fact about the creature and, unless it is the party's, one about its target. */
export const counterFacts = (): Fact[] =>
  declaredCounters().flatMap((counter) => {
    const { id, name, per, players } = counter;
    const factOf = (who: string, actorOf: (occasion: Occasion) => Creature | undefined): Omit<Fact, "id"> => ({
      type: "number",
      name: () => (per === "party" ? name : t("own.facts.either.counter", { name, who: t(`own.who.${who}`) })),
      isSecret: () => players === "hidden",
      read: (occasion) =>
        actorOf(occasion) ? counterValue(counter, actorOf(occasion), occasion.consequence) : undefined,
    });
    const own = { ...factOf("self", ({ actor }) => actor), id: `counter.${id}` };
    return per === "party"
      ? own
      : [own, { ...factOf("target", targetCreatureOf), id: `target.counter.${id}`, needs: ["target"] }];
  });
