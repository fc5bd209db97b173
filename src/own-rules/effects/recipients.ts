// Whom an effect is for: the creature itself, or each of its targets.
import type { Target } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { named } from "../choices";
import { usesTarget } from "../format";
import type { EffectField, Planning } from "../vocabulary";

export const who = {
  type: "choice",
  initial: "self",
  needs: ["target"],
  choices: named("who", ["self", "target"]),
} as const satisfies EffectField;

export interface Recipient {
  actor: Target;
  name: string;
}

/** With no GM online, a player's client can change only what they own. */
export function requireReach(actors: Target[]): void {
  if (!game.users.activeGM && actors.some(({ isOwner }) => !isOwner)) refuse("request.noGM");
}

export function whom(chosen: string, { actor, targets }: Pick<Planning, "actor" | "targets">): Recipient[] {
  const actors = chosen === "target" ? targets : [actor];
  requireReach(actors);
  return actors.map((each) => ({ actor: each, name: nameAndAudienceOf(each).name }));
}

/** The target whose values a formula takes for this recipient. Undefined leaves it to the first target. */
export const targetFor = (chosen: string, { actor }: Recipient): Target | undefined =>
  chosen === "target" ? actor : undefined;

/** One roll for them all, unless the formula takes each target's own values. */
export async function amountsFor(
  formula: string,
  chosen: string,
  planning: Planning,
): Promise<(Recipient & { amount: number })[]> {
  const recipients = whom(chosen, planning);
  const isShared = chosen !== "target" || !usesTarget(formula);
  const shared = isShared && recipients.length ? await planning.roll(formula) : undefined;
  const amounts = [];
  for (const one of recipients) amounts.push({ ...one, amount: shared ?? (await planning.roll(formula, one.actor)) });
  return amounts;
}
