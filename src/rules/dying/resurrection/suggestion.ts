import { castingAbility } from "../../../dnd5e/spell-use";
import { allTraits, APPROACHES, idOfTrait, isTool } from "./approaches";
import { actorOfParticipant, type Contribution, type Rite } from "./rite";

/** Returns the approach's ability, and its skills and tools with the contributor's best first. */
export function suggestionFor(
  rite: Rite,
  { actor: uuid, approach }: Contribution,
): { traits: string[]; ability: string } {
  const actor = actorOfParticipant({ actor: uuid });
  const known = allTraits();
  const { traits = [], ability } = APPROACHES[approach] ?? {};
  const training = (trait: string): number =>
    actor?.system[isTool(trait) ? "tools" : "skills"]?.[idOfTrait(trait)]?.prof.multiplier ?? 0;
  return {
    traits: traits.filter((trait) => known.includes(trait)).sort((a, b) => training(b) - training(a)),
    ability: ability ?? castingAbility(actor) ?? rite.ability,
  };
}
