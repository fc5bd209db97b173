import type { Target } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { labelsFromStrings } from "../choices";
import { usesTarget } from "../format";
import type { EffectField, Planning } from "../vocabulary";

export const RECIPIENT_FIELD = {
  type: "choice",
  initial: "self",
  needs: ["target"],
  choices: labelsFromStrings("who", ["self", "target"]),
} as const satisfies EffectField;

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
  const isShared = chosen !== "target" || !usesTarget(formula);
  const shared = isShared && recipients.length ? await planning.roll(formula) : undefined;
  const amounts = [];
  for (const one of recipients) amounts.push({ ...one, amount: shared ?? (await planning.roll(formula, one.actor)) });
  return amounts;
}
