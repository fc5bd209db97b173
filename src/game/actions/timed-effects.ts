// A timed effect is one Active Effect that records what a rule gave. It ends in the same way whether it expires, is
// undone, or is deleted by a user.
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
import { nextTurnRound } from "../combat/turns";
import { addExhaustion } from "./exhaustion";
import { addSideEffects } from "./statuses";
import { isExhaustionWrite } from "./writes";

/** An effect also ends at any later point in this list, except "removed". */
export const EFFECT_ENDINGS = ["turn-end", "next-turn", "fight-end", "short-rest", "long-rest", "removed"] as const;

const timedSchema = s.object({
  rule: s.string(),
  until: s.string(),
  /** For an effect that lasts while a spell does: its identifier, its length in seconds and the world time of its end. */
  spell: s.optional(
    s.object({ identifier: s.string(), seconds: s.optional(s.number()), endsAt: s.optional(s.number()) }),
  ),
  /** The levels of exhaustion that are removed when the effect ends. */
  exhaustion: s.optional(s.integer()),
  stat: s.optional(s.object({ stat: s.oneOf(...STATS), how: s.oneOf(...STAT_CHANGES), amount: s.number() })),
  edge: s.optional(s.object({ edge: s.string(), on: s.string() })),
});

export type TimedData = s.Infer<typeof timedSchema>;

export const timedFlag = new Flag("lasting", timedSchema, { followsForms: true });

/** The round of the turn at whose start or end an effect expires. */
export const dueRoundFlag = new Flag("endsInRound", s.integer());

export interface TimedEffect extends TimedData {
  effect: ActiveEffect.Implementation;
}

export const timedEffectsOn = (actor: Actor5e): TimedEffect[] =>
  actor.effects.contents.flatMap((effect) => {
    const timed = timedFlag.get(effect);
    return timed ? { ...timed, effect } : [];
  });

/** Each form of a transformed creature has a copy of an effect with the same id. This lists each effect once. */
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

function create(consequence: Consequence, actor: Target, timed: TimedData, data: Changes): void {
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
  for (const form of formsOf(actor)) consequence.create("ActiveEffect", effect, form);
}

const withoutEnd = (timed: TimedData): TimedData =>
  timed.spell ? { ...timed, spell: { ...timed.spell, endsAt: 0 } } : timed;

/** An effect that the creature already has from the same rule is only renewed. Returns false if nothing changes. */
export function addTimedEffect(consequence: Consequence, actor: Target, timed: TimedData, data: Changes): boolean {
  // A spell that is cast again has ended its earlier effect in the same consequence.
  const existing = timedEffectsOf(actor).find(
    ({ effect, ...other }) =>
      !timed.spell?.identifier && effect.name === data.name && isSame(withoutEnd(other), withoutEnd(timed)),
  );
  if (!existing) {
    addSideEffects(consequence, actor, data);
    create(consequence, actor, timed, data);
    return true;
  }
  // An effect that ends with a turn may have expired while no GM was online to end it.
  const dueRound = dueRoundFor(actor, timed.until);
  const isOverdue = (dueRoundFlag.get(existing.effect) ?? Infinity) < (dueRound ?? 0);
  const endsLater = (timed.spell?.endsAt ?? 0) > (existing.spell?.endsAt ?? 0);
  for (const copy of copiesOf(actor, existing)) {
    if (isOverdue) consequence.setFlag(copy, dueRoundFlag, dueRound, { isMinor: true });
    if (endsLater) consequence.setFlag(copy, timedFlag, timed, { isMinor: true });
  }
  return isOverdue || endsLater;
}

/** Returns the levels that the creature actually gains. */
export function addTimedExhaustion(consequence: Consequence, actor: Target, timed: TimedData, levels: number): number {
  const exhaustion = addExhaustion(consequence, actor, levels);
  if (exhaustion) create(consequence, actor, { ...timed, exhaustion }, {});
  return exhaustion;
}

function deleteCopies(consequence: Consequence, actor: Target, timed: TimedEffect): void {
  for (const copy of copiesOf(actor, timed)) consequence.delete(copy, { isMinor: copy.parent !== originalOf(actor) });
}

/** Returns the levels of exhaustion that are removed with the effect. The effect may be deleted already. */
export function endTimedEffect(consequence: Consequence, actor: Target, timed: TimedEffect): number {
  deleteCopies(consequence, actor, timed);
  return Math.abs(addExhaustion(consequence, actor, -(timed.exhaustion ?? 0)));
}

/** Subtracts cured levels of exhaustion from the timed effects, starting with the newest. */
export function releaseTimedExhaustion(consequence: Consequence, actor: Target, levels: number): void {
  let left = levels;
  for (const timed of timedEffectsOf(actor).toReversed()) {
    const existing = timed.exhaustion ?? 0;
    if (!existing || left <= 0) continue;
    if (existing <= left) deleteCopies(consequence, actor, timed);
    for (const copy of existing > left ? copiesOf(actor, timed) : [])
      consequence.update(copy, { [`${timedFlag.path}.exhaustion`]: existing - left }, { isMinor: true });
    left -= existing;
  }
}

/** Returns the levels left on the timed effect that this write created, or undefined if it created none. */
function remainingLevels(write: Write | undefined): number | undefined {
  if (!isExistenceWrite(write) || !write.exists) return undefined;
  if (!timedFlag.get(foundry.utils.expandObject(write.data))?.exhaustion) return undefined;
  const actor = documentAt(write.parent);
  return (isTarget(actor) && timedEffectsOf(actor).find(({ effect }) => effect.id === write.id)?.exhaustion) || 0;
}

// Undo only removes the levels that have not expired or been cured.
extendUndo({
  revise: (writes) =>
    writes.map((write, index) => {
      const existing = remainingLevels(writes[index + 1]);
      return existing !== undefined && isExhaustionWrite(write) ? { ...write, to: write.from + existing } : write;
    }),
});
