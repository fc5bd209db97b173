import { t } from "../../../foundry/text";
import { describeMinutes } from "../words";
import { breather } from "./rule";

const SIXTH = 6;

export function wordsFor(options: typeof breather.options): Record<string, string> {
  const { minutes, count, hitDice, minutesBetween, exertionBreaks } = options;
  return {
    length: describeMinutes(minutes),
    pause: describeMinutes(minutesBetween),
    dice: t(hitDice === 1 ? "breather.words.oneDie" : "breather.words.dice", { count: hitDice }),
    last: t(count === SIXTH ? "breather.words.sixth" : "breather.words.last"),
    strenuous: t(exertionBreaks ? "breather.words.exertion" : "breather.words.gmSays"),
  };
}

export const allDiceSpent = (): string =>
  t(breather.options.hitDice === 1 ? "breather.oneDie" : "breather.allDice", wordsFor(breather.options));
