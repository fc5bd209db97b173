// Something that a rule gives for a time is one Active Effect, which records what it gave. It ends in the same way
// whether its time is up, its card is undone, or someone deletes it.
import type { Consequence } from "../../core/consequences/consequence";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { isExistenceWrite } from "../../core/consequences/writes/existence";
import { isSame, type Write } from "../../core/consequences/writes/kind";
import { ruleName } from "../../core/rules/rule";
import { isTarget, type Actor5e, type Target } from "../../dnd5e/documents";
import { SHOWN_AS_TEMPORARY } from "../../dnd5e/effects";
import { STAT_CHANGES, STATS } from "../../dnd5e/stats";
import { formsOf, originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import { documentAt } from "../../foundry/lookup";
import { iconPath, type Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { paragraph, t } from "../../foundry/text";
import { nextTurnRound } from "../combat/combats";
import { addExhaustion } from "./exhaustion";
import { addSideEffects } from "./statuses";
import { isExhaustionWrite } from "./writes";

/** Each also ends at those after it, short of "removed". */
export const ENDS = ["turn-end", "next-turn", "fight-end", "short-rest", "long-rest", "removed"] as const;

const timedSchema = s.object({
  rule: s.string(),
  until: s.string(),
  /** The levels that it still holds, which go when it ends. */
  exhaustion: s.optional(s.integer()),
  stat: s.optional(s.object({ stat: s.oneOf(...STATS), how: s.oneOf(...STAT_CHANGES), amount: s.number() })),
  edge: s.optional(s.object({ edge: s.string(), on: s.string() })),
});

export type Timed = s.Infer<typeof timedSchema>;

export const timedFlag = new Flag("lasting", timedSchema, { followsShapes: true });

/** On an effect that lasts until a turn starts or ends: the round of that turn. */
export const dueRoundFlag = new Flag("endsInRound", s.integer());

export interface TimedEffect extends Timed {
  effect: ActiveEffect.Implementation;
}

/** Oldest first. */
export const timedEffectsOn = (actor: Actor5e): TimedEffect[] =>
  actor.effects.contents.flatMap((effect) => {
    const timed = timedFlag.get(effect);
    return timed ? { ...timed, effect } : [];
  });

/** Each of a transformed creature's shapes has a copy of the effect, with the same id. This lists each effect once. */
export const timedEffectsOf = (actor: Actor5e): TimedEffect[] => [
  ...new Map(
    formsOf(actor)
      .flatMap(timedEffectsOn)
      .map((timed) => [timed.effect.id, timed]),
  ).values(),
];

const copiesOf = (actor: Actor5e, { effect }: TimedEffect): ActiveEffect.Implementation[] =>
  formsOf(actor).flatMap(({ effects }) => effects.get(effect.id ?? "") ?? []);

function dueRoundFor(actor: Target, until: string): number | undefined {
  if (until === "turn-end") return nextTurnRound(actor, "end");
  return until === "next-turn" ? nextTurnRound(actor, "start") : undefined;
}

function create(consequence: Consequence, actor: Target, timed: Timed, data: Changes): void {
  const name = ruleName(timed.rule);
  const dueRound = dueRoundFor(actor, timed.until);
  const effect = {
    name,
    description: paragraph(`${name}: ${t(`own.until.${timed.until}`)}`),
    img: iconPath("house-rule"),
    ...data,
    ...SHOWN_AS_TEMPORARY,
    ...(dueRound && { [dueRoundFlag.path]: dueRound }),
    [timedFlag.path]: timed,
    _id: foundry.utils.randomID(),
  };
  for (const shape of formsOf(actor)) consequence.create("ActiveEffect", effect, shape);
}

/** The same effect from the same rule is not given twice. Returns whether it is given. */
export function addTimedEffect(consequence: Consequence, actor: Target, timed: Timed, data: Changes): boolean {
  const held = timedEffectsOf(actor).find(({ effect, ...other }) => effect.name === data.name && isSame(other, timed));
  if (!held) {
    addSideEffects(consequence, actor, data);
    create(consequence, actor, timed, data);
    return true;
  }
  // Its time may have come with no GM online to end it. It is then given anew.
  const dueRound = dueRoundFor(actor, timed.until);
  const isOverdue = (dueRoundFlag.get(held.effect) ?? Infinity) < (dueRound ?? 0);
  for (const copy of isOverdue ? copiesOf(actor, held) : [])
    consequence.setFlag(copy, dueRoundFlag, dueRound, { isMinor: true });
  return isOverdue;
}

/** Returns the levels that the creature really gains. */
export function addTimedExhaustion(consequence: Consequence, actor: Target, timed: Timed, levels: number): number {
  const exhaustion = addExhaustion(consequence, actor, levels);
  if (exhaustion) create(consequence, actor, { ...timed, exhaustion }, {});
  return exhaustion;
}

function deleteCopies(consequence: Consequence, actor: Target, timed: TimedEffect): void {
  for (const copy of copiesOf(actor, timed)) consequence.delete(copy, { isMinor: copy.parent !== originalOf(actor) });
}

/** The effect may have been deleted already. Returns the levels of exhaustion that go with it. */
export function endTimedEffect(consequence: Consequence, actor: Target, timed: TimedEffect): number {
  deleteCopies(consequence, actor, timed);
  return Math.abs(addExhaustion(consequence, actor, -(timed.exhaustion ?? 0)));
}

/** For levels of exhaustion that have been cured: the newest timed effects no longer hold them. */
export function releaseTimedExhaustion(consequence: Consequence, actor: Target, levels: number): void {
  let left = levels;
  for (const timed of timedEffectsOf(actor).toReversed()) {
    const held = timed.exhaustion ?? 0;
    if (!held || left <= 0) continue;
    if (held <= left) deleteCopies(consequence, actor, timed);
    for (const copy of held > left ? copiesOf(actor, timed) : [])
      consequence.update(copy, { [`${timedFlag.path}.exhaustion`]: held - left }, { isMinor: true });
    left -= held;
  }
}

/** The levels that the effect made by this write still holds. Undefined if the write made no such effect. */
function levelsStillHeld(write: Write | undefined): number | undefined {
  if (!isExistenceWrite(write) || !write.exists) return undefined;
  if (!timedFlag.get(foundry.utils.expandObject(write.data))?.exhaustion) return undefined;
  const actor = documentAt(write.parent);
  return (isTarget(actor) && timedEffectsOf(actor).find(({ effect }) => effect.id === write.id)?.exhaustion) || 0;
}

// Undo takes off only the levels that have neither lapsed nor been cured.
extendUndo({
  revise: (writes) =>
    writes.map((write, index) => {
      const held = levelsStillHeld(writes[index + 1]);
      return held !== undefined && isExhaustionWrite(write) ? { ...write, to: write.from + held } : write;
    }),
});
