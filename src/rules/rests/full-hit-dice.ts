// Changes how long the standard rests take and what they restore. By default it only restores all hit dice.
import type { OptionValues } from "../../core/rules/options";
import { defineRule, type On, type Rule } from "../../core/rules/rule";
import { isCreature } from "../../dnd5e/documents";
import { hitPointsRegained, restoreHitPoints, setRestLength } from "../../dnd5e/rests";
import { t } from "../../foundry/text";
import { DEADLY_EXHAUSTION } from "../../game/creatures/exhaustion";
import { restSteps, type Rest } from "../../game/events/rests";
import { moveClockFor } from "../../game/rests/rest-clock";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";
import { describeMinutes } from "./units";

const DICE_SHARES: Record<string, number | undefined> = { all: 1, half: 0.5, quarter: 0.25, none: 0, book: undefined };

/** A length of 0 keeps dnd5e's own. */
const OPTIONS = {
  longHitDice: { type: "choice", initial: "all", choices: Object.keys(DICE_SHARES) },
  longHitPoints: { type: "number", initial: 100, min: 0, max: 100, step: 5 },
  longHours: { type: "number", initial: 0, min: 0, max: 720 },
  shortMinutes: { type: "number", initial: 0, min: 0, max: 1440 },
  longExhaustion: { type: "number", initial: 1, min: 0, max: DEADLY_EXHAUSTION, rare: true },
  shortHitPoints: { type: "number", initial: 0, min: 0, max: 100, step: 5, rare: true },
  shortExhaustion: { type: "number", initial: 0, min: 0, max: DEADLY_EXHAUSTION, rare: true },
} as const;

type Options = OptionValues<typeof OPTIONS>;

/** How a rest type differs from the standard rules, apart from its hit dice. */
interface Revision {
  minutes?: number;
  percent?: number;
  levels?: number;
}

function revisionOf(type: string, options: Options): Revision {
  const changed = (key: Exclude<keyof Options, "longHitDice">): number | undefined =>
    options[key] === OPTIONS[key].initial ? undefined : options[key];
  if (type === "short")
    return { minutes: changed("shortMinutes"), percent: changed("shortHitPoints"), levels: changed("shortExhaustion") };
  if (type !== "long") return {};
  const minutes = options.longHours * 60 || undefined;
  return { minutes, percent: changed("longHitPoints"), levels: changed("longExhaustion") };
}

function describe(type: "short" | "long", options: Options): string[] {
  const { minutes, percent, levels } = revisionOf(type, options);
  const rest = t(`full-hit-dice.rests.${type}`);
  const lines: string[] = [];
  if (minutes) lines.push(t("full-hit-dice.takes", { rest, length: describeMinutes(minutes) }));
  if (percent !== undefined)
    lines.push(t(percent ? "full-hit-dice.heals" : "full-hit-dice.healsNone", { rest, percent }));
  if (levels !== undefined) lines.push(t(levels ? "full-hit-dice.eases" : "full-hit-dice.easesNone", { rest, levels }));
  return lines;
}

const describeDice = ({ longHitDice }: Options): string[] =>
  longHitDice === "book" ? [] : [t(`full-hit-dice.dice.${longHitDice}`)];

export const describeRests = (options: Options): string[] => [
  ...describeDice(options),
  ...describe("long", options),
  ...describe("short", options),
];

function planHitDice({ config, say }: Planner): void {
  const { options } = fullHitDice;
  const share = DICE_SHARES[options.longHitDice];
  if (share === undefined || !CONFIG.DND5E.restTypes[config.type]?.recoverHitDice) return;
  config.fraction = share;
  // dnd5e restores at least one die, even if the fraction is 0.
  if (!share) config.maxHitDice = 0;
  if (share < 1 && config.type === "long") for (const line of describeDice(options)) say("note", line);
}

function planRevision({ sleeper, config, say, change }: Planner): void {
  const { type } = config;
  if (type !== "short" && type !== "long") return;
  const lines = describe(type, fullHitDice.options);
  for (const line of config.askedAs ? [] : lines) say("note", line);
  if (lines.length) config.hidesSystemHint = true;
  const { percent, levels } = revisionOf(type, fullHitDice.options);
  if (levels !== undefined) config.exhaustionDelta = -levels;
  if (percent === undefined || sleeper.statuses.has("dead")) return;
  config.hitPointShare = percent / 100;
  change((result) => restoreHitPoints(sleeper, result, hitPointsRegained(sleeper, config, percent / 100)));
}

function noteAllDice({ actor, config, note }: Rest): void {
  if (!isCreature(actor) || fullHitDice.options.longHitDice !== "all") return;
  const { value, max } = actor.system.attributes.hd;
  if (value < max && CONFIG.DND5E.restTypes[config.type]?.recoverHitDice) note(t("full-hit-dice.note"));
}

function setLengths(on: On): void {
  const timed: string[] = [];
  for (const type of ["short", "long"]) {
    const { minutes } = revisionOf(type, fullHitDice.options);
    if (!minutes) continue;
    on.stop(setRestLength(type, minutes));
    timed.push(type);
  }
  if (timed.length) moveClockFor(on, ...timed);
}

export const fullHitDice: Rule<typeof OPTIONS> = defineRule({
  id: "full-hit-dice",
  order: 230,
  sets: { realms: true, sylvania: true },
  options: OPTIONS,

  start(on) {
    setLengths(on);
    planRests(on, planHitDice);
    planRests(on, planRevision);
    on(restSteps.worked, noteAllDice);
  },
});
