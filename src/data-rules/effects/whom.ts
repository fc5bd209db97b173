// Whom an effect is for: the creature itself, or each of its targets.
import type { Creature } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { newsOf } from "../../play/creatures/names";
import { named } from "../choices";
import { usesTarget } from "../format";
import type { Field, Planning } from "../vocabulary";

export const who = {
  type: "choice",
  initial: "self",
  needs: ["target"],
  choices: named("who", ["self", "target"]),
} as const satisfies Field;

export function whom(chosen: string, { actor, targets }: Planning): { actor: Creature; name: string }[] {
  const creatures = chosen === "target" ? targets : [actor];
  if (creatures.some(({ isOwner }) => !isOwner)) refuse("request.noGM");
  return creatures.map((creature) => ({ actor: creature, name: newsOf(creature).name }));
}

/** One roll for them all, unless the formula takes each target's own values. */
export async function amountsFor(
  formula: string,
  chosen: string,
  planning: Planning,
): Promise<{ actor: Creature; name: string; amount: number }[]> {
  const creatures = whom(chosen, planning);
  const isShared = chosen !== "target" || !usesTarget(formula);
  const shared = isShared && creatures.length ? await planning.roll(formula) : undefined;
  const amounts = [];
  for (const one of creatures) amounts.push({ ...one, amount: shared ?? (await planning.roll(formula, one.actor)) });
  return amounts;
}
