import { read } from "../foundry/lookup";
import { activitiesOf, itemsOf, type Actor5e } from "./documents";

/** An NPC stands for a lair if it has no actions of its own, and has lair actions or "lair" in its name. */
export function isLair(actor: Actor5e): boolean {
  if (actor.type !== "npc") return false;
  const takes = (...types: string[]): boolean =>
    itemsOf(actor).some((item) => activitiesOf(item).some(({ activation }) => types.includes(activation.type)));
  if (takes("action", "bonus")) return false;
  return takes("lair") || !!read(actor, "system.resources.lair.value") || /\blair\b/i.test(actor.name);
}
