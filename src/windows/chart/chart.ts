// The picker's chart: a formula's damage by the book against this table, on a hit and on a critical hit.
import { isDice, parse, readDice, type Term } from "../../foundry/formula";
import { Refusal, refuse } from "../../foundry/notify";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { findRule, isOn } from "../../rulebook/rule";
import { summandsOf } from "../../play/moments/damage-roll";
import { meanOf, oddsOf, reachOf, type Damage, type DiceRules, type Odds } from "./odds";

const chartTemplate = template("windows/chart");

const MAX_DICE = 40;
const MAX_FACES = 20;
const MAX_LENGTH = 100;
const [WIDTH, HEIGHT] = [300, 80];
const TAIL_SHARE = 0.002;

function termsOf(formula: string): Term[] {
  try {
    return parse(formula.replaceAll(/[−–]/g, "-").toLowerCase());
  } catch {
    refuse("chart.unreadable");
  }
}

function readDamage(formula: string): Damage {
  if (formula.length > MAX_LENGTH) refuse("chart.tooLong", { max: MAX_LENGTH });
  const damage: Damage = { dice: [], flat: 0 };
  for (const { terms, negative } of summandsOf(formula.includes("@") ? [] : termsOf(formula))) {
    const [term] = terms;
    const sign = negative ? -1 : 1;
    const dice = term && isDice(term) ? readDice(term, () => NaN) : undefined;
    if (terms.length === 1 && term instanceof foundry.dice.terms.NumericTerm)
      damage.flat += sign * Math.floor(term.number);
    else if (terms.length > 1 || !dice || dice.modifiers.length || !(dice.faces >= 1 && dice.count >= 0))
      refuse("chart.unreadable");
    else damage.dice.push({ count: sign * dice.count, faces: dice.faces });
  }
  if (!damage.dice.length) refuse("chart.unreadable");
  const count = damage.dice.reduce((sum, dice) => sum + Math.abs(dice.count), 0);
  if (count > MAX_DICE || damage.dice.some(({ faces }) => faces > MAX_FACES))
    refuse("chart.tooMany", { dice: MAX_DICE, faces: MAX_FACES });
  return damage;
}

function criticalHere(): DiceRules {
  const [critical, exploding] = [findRule("critical-hits"), findRule("exploding-damage")];
  if (!critical?.on) return { critical: "book", explode: !!exploding?.on };
  const doubling = critical.options.diceOnly ? "double-dice" : "double-total";
  return {
    critical: critical.variant === "double-total" ? doubling : "roll-plus-max",
    explode: !!(exploding?.on && exploding.options.onCriticals),
  };
}

function figure(title: string, book: Odds, here: Odds): object {
  const low = Math.min(...book.keys(), ...here.keys());
  const high = Math.max(reachOf(book, TAIL_SHARE), reachOf(here, TAIL_SHARE));
  const peak = Math.max(...book.values(), ...here.values());
  const step = WIDTH / (high - low + 1);
  /** Two bars to a total, the book's on the left. */
  const bars = (odds: Odds, side: number): string =>
    [...odds]
      .filter(([total]) => total <= high)
      .map(
        ([total, chance]) =>
          `M${((total - low + 0.08 + side * 0.42) * step).toFixed(2)} ${HEIGHT}v${((-HEIGHT * chance) / peak).toFixed(2)}h${(step * 0.42).toFixed(2)}V${HEIGHT}z`,
      )
      .join("");
  const mean = (odds: Odds): number => Number(meanOf(odds).toFixed(2));
  return {
    title,
    low,
    high,
    book: { bars: bars(book, 0), mean: mean(book) },
    here: { bars: bars(here, 1), mean: mean(here) },
  };
}

export function drawChart(formula: string): HTMLElement {
  try {
    const damage = readDamage(formula.trim());
    const figures = [
      figure(t("chart.hit"), oddsOf(damage, { explode: false }), oddsOf(damage, { explode: isOn("exploding-damage") })),
      figure(t("chart.critical"), oddsOf(damage, { critical: "book", explode: false }), oddsOf(damage, criticalHere())),
    ];
    return chartTemplate({ figures, viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return chartTemplate({ problem: error.message });
  }
}
