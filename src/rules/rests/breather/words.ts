import { t } from "../../../foundry/text";
import { describeMinutes } from "../words";
import { options } from "./options";

const SIXTH = 6;

export function wordsFor(chosen: ReturnType<typeof options>): Record<string, string> {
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
  t(options().hitDice === 1 ? "breather.oneDie" : "breather.allDice", wordsFor(options()));
