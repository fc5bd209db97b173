// The picker's chart compares a formula's damage under the standard rules and under this table's rules.
import { previewDamageFormula } from "../../dnd5e/throwaway";
import { normalizeFormula } from "../../foundry/formula";
import { Refusal, refuse } from "../../foundry/notify";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { formulaOdds } from "./formula-odds";
import { mapTotals, meanOf, upperBoundOf, type Odds } from "./odds";

const chartTemplate = template("parts/chart");

const MAX_DICE = 40;
const MAX_FACES = 20;
const MAX_LENGTH = 100;
const WIDTH = 300;
const HEIGHT = 80;
const TAIL_SHARE = 0.002;

const PLAIN_DAMAGE_TERM = /^\s*(\d*d[1-9]\d*|\d{1,6})\s*$/;
const DICE = /(\d*)d(\d+)/g;

/** Accepts only plain dice and numbers that are added or subtracted, and writes out each count. */
function readDamage(typed: string): string {
  if (typed.length > MAX_LENGTH) refuse("chart.tooLong", { max: MAX_LENGTH });
  const formula = normalizeFormula(typed).replaceAll(/(?<!\d)d/g, "1d");
  const groups = formula.replace(/^-/, "").split(/\+\s*-|[-+]/);
  const dice = [...formula.matchAll(DICE)].map(([, count, faces]) => ({ count: Number(count), faces: Number(faces) }));
  if (!dice.length || !groups.every((group) => PLAIN_DAMAGE_TERM.test(group))) refuse("chart.unreadable");
  if (dice.reduce((sum, { count }) => sum + count, 0) > MAX_DICE || dice.some(({ faces }) => faces > MAX_FACES))
    refuse("chart.tooMany", { dice: MAX_DICE, faces: MAX_FACES });
  return formula;
}

const withTwiceTheDice = (formula: string): string =>
  formula.replaceAll(DICE, (_dice, count: string, faces: string) => `${2 * Number(count)}d${faces}`);

/** Damage is a whole number and never negative. */
const damageOdds = (formula: string): Odds =>
  mapTotals(formulaOdds(formula), (total) => Math.max(Math.floor(total), 0));

function figure(title: string, standardFormula: string, houseFormula: string): object {
  const book = damageOdds(standardFormula);
  const here = damageOdds(houseFormula);
  const low = Math.min(...book.keys(), ...here.keys());
  const high = Math.max(upperBoundOf(book, TAIL_SHARE), upperBoundOf(here, TAIL_SHARE));
  const peak = Math.max(...book.values(), ...here.values());
  const step = WIDTH / (high - low + 1);
  /** Each total has two bars, with the standard rules on the left. */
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
    formula: houseFormula,
    low,
    high,
    book: { bars: bars(book, 0), mean: mean(book) },
    here: { bars: bars(here, 1), mean: mean(here) },
  };
}

export async function renderChart(typed: string): Promise<HTMLElement> {
  try {
    const formula = readDamage(typed);
    const figures = [
      figure(t("chart.hit"), formula, await previewDamageFormula(formula, false)),
      figure(t("chart.critical"), withTwiceTheDice(formula), await previewDamageFormula(formula, true)),
    ];
    return chartTemplate({ figures, viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return chartTemplate({ problem: error.message });
  }
}
