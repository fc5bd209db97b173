// Who is in a fight, kept outside the combat. A combat that is deleted takes its flags with it, so only this list can
// tell the next GM whose fight ended just as the last GM's browser closed.
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { documentAt } from "../../foundry/lookup";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";

/** The UUIDs of actors, and of unlinked tokens. */
const fighters = new WorldSetting("fighters", s.list(s.string()), []);

const writes = new foundry.utils.Semaphore(1);

/** Goes by ids, as asking a combatant for its actor would make every token's. */
function addressOf({ token, actorId }: Combatant5e): string | undefined {
  if (token && !token.actorLink) return token.uuid ?? undefined;
  return game.actors.get(token?.actorId ?? actorId ?? "")?.uuid;
}

const fightersIn = (combats: Combat5e[]): Set<string> =>
  new Set(combats.flatMap(({ combatants }) => combatants.contents.flatMap((each) => addressOf(each) ?? [])));

export async function storeFighters(combats: Combat5e[]): Promise<void> {
  const present = [...fightersIn(combats)];
  await writes.add(async () => {
    if (present.join() !== fighters.value.join()) await fighters.set(present);
  });
}

/** Those on the list who are in none of these fights. */
export function formerFighters(combats: Combat5e[]): Actor5e[] {
  const present = fightersIn(combats);
  return fighters.value.flatMap((uuid) => {
    const document = present.has(uuid) ? undefined : documentAt(uuid);
    const actor = document instanceof TokenDocument ? document.actor : document;
    return isCreature(actor) ? [actor] : [];
  });
}
