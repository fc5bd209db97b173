import { optionsOf } from "../../../core/rules/rule";
import { t } from "../../../foundry/text";
import { describeMinutes } from "../units";

export const OPTIONS = {
  minutes: { type: "number", initial: 10, min: 1, max: 60 },
  count: { type: "number", initial: 6, min: 2, max: 12 },
  hitDice: { type: "number", initial: 1, min: 1, max: 20 },
  minutesBetween: { type: "number", initial: 60, min: 10, max: 1440, rare: true },
  exertionBreaks: { type: "boolean", initial: true, rare: true },
} as const;

export const options = optionsOf<typeof OPTIONS>("breather");

/** With no GM online to advance the clock, it stays at the start of the breather, so time can also go back a little. */
export const hasLapsed = (passedMinutes: number, { minutes, minutesBetween }: ReturnType<typeof options>): boolean =>
  passedMinutes > minutesBetween || passedMinutes < -minutes - minutesBetween;

const SIXTH = 6;

export function breatherTextData(chosen: ReturnType<typeof options>): Record<string, string> {
  const { minutes, count, hitDice, minutesBetween, exertionBreaks } = chosen;
  return {
    length: describeMinutes(minutes),
    pause: describeMinutes(minutesBetween),
    dice: t(hitDice === 1 ? "breather.words.oneDie" : "breather.words.dice", { count: hitDice }),
    last: t(count === SIXTH ? "breather.words.sixth" : "breather.words.last"),
    strenuous: t(exertionBreaks ? "breather.words.exertion" : "breather.words.gmSays"),
  };
}

export const allDiceSpent = (): string =>
  t(options().hitDice === 1 ? "breather.oneDie" : "breather.allDice", breatherTextData(options()));
