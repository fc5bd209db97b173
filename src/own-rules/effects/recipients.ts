import type { Consequence } from "../../core/consequences/consequence";
import { party } from "../../dnd5e/creatures";
import type { Target } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { creatureOf } from "../../game/grid/tokens";
import { labelsFromStrings } from "../choices";
import { occasionIn, rollFormula, variesByTarget, type FormulaContext } from "../formulas";
import { tokensNearby, type NearbyGroup } from "../nearby";
import {
  effects,
  paramsOf,
  type EffectData,
  type EffectField,
  type Fields,
  type Params,
  type Planning,
  type PlanningContext,
} from "../vocabulary";

export const formulaField = (initial: string) => ({ type: "formula", initial, required: true }) as const;

const GROUPS = [
  "allies",
  "enemies",
  "nearby",
  "random-ally",
  "random-enemy",
  "random-nearby",
  "enemies-in-reach",
  "party",
];

/** An effect only ever sees "self" or "target". For a group, its members become the effect's targets. */
export const RECIPIENT_FIELD = {
  type: "choice",
  initial: "self",
  needs: ["event"],
  valueNeeds: { target: ["target"] },
  choices: labelsFromStrings("who", ["self", "target", ...GROUPS]),
} as const satisfies EffectField;

const SIDES: Record<string, NearbyGroup | undefined> = {
  allies: "allies",
  "random-ally": "allies",
  enemies: "enemies",
  "random-enemy": "enemies",
  nearby: "creatures",
  "random-nearby": "creatures",
  "enemies-in-reach": "enemiesInReach",
};

export const isRandom = (who: unknown): boolean => String(who).startsWith("random-");

export const isAboutNearby = (who: unknown): boolean => ![undefined, "enemiesInReach"].includes(SIDES[String(who)]);

/** Returns the targets of an effect for `who`, before one is picked at random. */
export function possibleTargetsFor(who: unknown, context: FormulaContext): Target[] {
  const side = SIDES[String(who)];
  if (!side) return who === "party" ? party() : context.targets;
  return [
    ...new Set(tokensNearby(side, occasionIn(context), context.rule)?.flatMap((token) => creatureOf(token) ?? [])),
  ];
}

/** All of a rule's effects for one creature at random go to the same creature. */
const picks = new WeakMap<Consequence, Map<unknown, Target[]>>();

export async function targetsFor(who: unknown, context: PlanningContext): Promise<Target[]> {
  const candidates = possibleTargetsFor(who, context);
  if (!isRandom(who) || candidates.length < 2) return candidates;
  const picked = picks.get(context.consequence) ?? new Map<unknown, Target[]>();
  picks.set(context.consequence, picked);
  if (!picked.has(who)) {
    const { total } = await rollFormula(context, `1d${candidates.length}`);
    picked.set(who, candidates.slice(total - 1, total));
    context.consequence.cause.rolled = true;
  }
  return picked.get(who) ?? [];
}

/** Returns an effect's parameters with the results of its number formulas, each kept within its field's range. */
export function paramsWith(data: EffectData, numbers: (readonly [key: string, value: number])[]): Params<Fields> {
  const params = paramsOf(data);
  for (const [key, value] of numbers) {
    const field = effects.get(data.do)?.fields[key];
    if (field?.type === "number") params[key] = Math.clamp(Math.trunc(value), field.min, field.max);
  }
  return GROUPS.includes(String(data.who)) ? { ...params, who: "target" } : params;
}

export interface Recipient {
  actor: Target;
  name: string;
}

/** With no GM online, a player's client can only change what they own. */
export function requireReach(actors: Target[]): void {
  if (!game.users.activeGM && actors.some(({ isOwner }) => !isOwner)) refuse("request.noGM");
}

export function recipientsOf(chosen: string, { actor, targets }: Pick<Planning, "actor" | "targets">): Recipient[] {
  const actors = chosen === "target" ? targets : [actor];
  requireReach(actors);
  return actors.map((each) => ({ actor: each, name: nameAndAudienceOf(each).name }));
}

/** Returns the target whose values a formula uses for this recipient. Undefined means the first target. */
export const targetFor = (chosen: string, { actor }: Recipient): Target | undefined =>
  chosen === "target" ? actor : undefined;

/** The formula is rolled once for all recipients, unless it uses each target's own values. */
export async function amountsFor(
  formula: string,
  chosen: string,
  planning: Planning,
): Promise<(Recipient & { amount: number })[]> {
  const recipients = recipientsOf(chosen, planning);
  const isShared = chosen !== "target" || !variesByTarget(formula);
  const shared = isShared && recipients.length ? await planning.roll(formula) : undefined;
  const amounts = [];
  for (const recipient of recipients)
    amounts.push({ ...recipient, amount: shared ?? (await planning.roll(formula, recipient.actor)) });
  return amounts;
}
