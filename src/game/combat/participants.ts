// Stores who is in combat in a world setting. A deleted combat takes its flags with it, so only this list can tell the
// next GM whose combat ended just as the last GM disconnected.
import { isCreature, type Actor5e } from "../../dnd5e/documents";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { documentAt } from "../../foundry/lookup";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";

/** The list holds the UUIDs of actors and of unlinked tokens. */
const participants = new WorldSetting("fighters", s.list(s.string()), []);

const writes = new foundry.utils.Semaphore(1);

/** This uses ids, because reading `combatant.actor` would create the actor of every unlinked token. */
function uuidOf({ token, actorId }: Combatant5e): string | undefined {
  if (token && !token.actorLink) return token.uuid ?? undefined;
  return game.actors.get(token?.actorId ?? actorId ?? "")?.uuid;
}

const participantsOf = (combats: Combat5e[]): Set<string> =>
  new Set(combats.flatMap(({ combatants }) => combatants.contents.flatMap((each) => uuidOf(each) ?? [])));

export async function storeParticipants(combats: Combat5e[]): Promise<void> {
  const present = [...participantsOf(combats)];
  await writes.add(async () => {
    if (present.join() !== participants.value.join()) await participants.set(present);
  });
}

/** Returns the stored participants who are in none of these combats. */
export function formerParticipants(combats: Combat5e[]): Actor5e[] {
  const present = participantsOf(combats);
  return participants.value.flatMap((uuid) => {
    const document = present.has(uuid) ? undefined : documentAt(uuid);
    const actor = document instanceof TokenDocument ? document.actor : document;
    return isCreature(actor) ? [actor] : [];
  });
}
