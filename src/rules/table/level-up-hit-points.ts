import { renderNotes } from "../../core/cards/notes";
import { defineRule } from "../../core/rules/rule";
import { fixAverage, hitPointStepParts, type HitPointStep } from "../../dnd5e/level-up";
import { isDice, parseFormula, rewriteDice } from "../../foundry/formula";
import { markAsAdded } from "../../foundry/rerender";
import { listOf, t } from "../../foundry/text";
import { beforeLevelUpRoll, hitPointStepRendered, type LevelUpRoll } from "../../game/events/level-up";

interface Terms {
  reroll: string;
  floor: string;
  bestOfTwo: boolean;
}

const REROLLS: Record<string, string> = { always: "rr1", once: "r1" };

/** The average is half the die plus 1, as in dnd5e. */
const floorOf = ({ floor }: Terms, faces: number): number =>
  floor === "none" ? 0 : Math.floor(faces / 2) + Number(floor === "average");

function formulaFor(terms: Terms, faces: number): string {
  const floor = floorOf(terms, faces);
  const dice = `${terms.bestOfTwo ? 2 : 1}d${faces}`;
  return [dice, REROLLS[terms.reroll], terms.bestOfTwo && "kh", floor && `min${floor}`].filter(Boolean).join("");
}

/** With `faces`, the text gives the minimum as a number. */
export function describeTerms(terms: Terms, faces?: number): string {
  const { reroll, floor, bestOfTwo } = terms;
  const parts: string[] = [];
  if (reroll !== "never") parts.push(t(`level-up-hit-points.terms.${reroll}`));
  if (bestOfTwo) parts.push(t("level-up-hit-points.terms.bestOfTwo"));
  if (floor !== "none")
    parts.push(t(`level-up-hit-points.terms.${faces ? "least" : floor}`, { floor: faces && floorOf(terms, faces) }));
  return parts.length ? listOf(parts) : t("level-up-hit-points.terms.none");
}

const noteFor = (faces: number): string =>
  t("level-up-hit-points.note", { terms: describeTerms(levelUpHitPoints.options, faces) });

function changeRoll({ roll, note }: LevelUpRoll): void {
  const terms = parseFormula(roll.formula);
  const [die, ...others] = terms.filter(isDice);
  const faces = die?._faces;
  // Another module may have changed the formula already.
  if (!die || others.length || die._number !== 1 || die.modifiers.length || typeof faces !== "number") return;
  roll.formula = rewriteDice(terms, () => formulaFor(levelUpHitPoints.options, faces));
  note(noteFor(faces));
}

function showTerms({ advancement: { actor, hitDieValue: faces } }: HitPointStep, step: HTMLElement): void {
  const { result, sum } = hitPointStepParts(step);
  if (!levelUpHitPoints.appliesTo(actor)) return;
  const { method } = levelUpHitPoints.options;
  if (method !== "either") fixAverage(step, method === "average");
  if (!result || method === "average") return;
  sum?.after(markAsAdded(renderNotes([{ rule: levelUpHitPoints.id, text: noteFor(faces) }])));
  // This listener runs before the one on dnd5e's form.
  result.addEventListener("change", () => {
    const floor = levelUpHitPoints.on ? floorOf(levelUpHitPoints.options, faces) : 0;
    if (result.value && Number(result.value) < floor) result.value = String(floor);
  });
}

export const levelUpHitPoints = defineRule({
  id: "level-up-hit-points",
  order: 435,
  sets: { common: true },
  appliesTo: "everyone",
  options: {
    reroll: { type: "choice", initial: "always", choices: ["always", "once", "never"] },
    floor: { type: "choice", initial: "none", choices: ["none", "half", "average"] },
    bestOfTwo: { type: "boolean", initial: false },
    method: { type: "choice", initial: "either", choices: ["either", "roll", "average"] },
  },
  start(on): void {
    on(beforeLevelUpRoll, changeRoll);
    on(hitPointStepRendered, showTerms);
  },
});
