// Stores who is in combat in a world setting. A deleted combat takes its flags with it, so only this list can tell the
// next GM whose combat ended just as the last GM disconnected.
import * as s from "../../foundry/schema";
import { type Actor5e, isCreature } from "../../dnd5e/documents";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { documentAt } from "../../foundry/lookup";
import { WorldSetting } from "../../foundry/settings";

/** Each entry is the UUID of an actor or of an unlinked token. The id of its combat may follow after a space. */
const participants = new WorldSetting("fighters", s.list(s.string()), []);

const writes = new foundry.utils.Semaphore(1);

/** This uses ids, because reading `combatant.actor` would create the actor of every unlinked token. */
function uuidOf({ token, actorId }: Combatant5e): string | undefined {
  if (token && !token.actorLink) return token.uuid ?? undefined;
  return game.actors.get(token?.actorId ?? actorId ?? "")?.uuid;
}

/** Maps each participant's UUID to the id of its combat. */
const participantsOf = (combats: Combat5e[]): Map<string | undefined, string | null> =>
  new Map(combats.flatMap(({ id, combatants }) => combatants.contents.map((each) => [uuidOf(each), id])));

export async function storeParticipants(combats: Combat5e[]): Promise<void> {
  const present = [...participantsOf(combats)].flatMap(([uuid, id]) => (uuid ? `${uuid} ${id}` : []));
  await writes.add(async () => {
    if (present.join() !== participants.value.join()) await participants.set(present);
  });
}

/** Returns the stored participants who are in none of these combats. */
export function formerParticipants(combats: Combat5e[]): [actor: Actor5e, combatId: string][] {
  const present = participantsOf(combats);
  return participants.value.flatMap((entry): [Actor5e, string][] => {
    const [uuid, combatId = ""] = entry.split(" ");
    const document = present.has(uuid) ? undefined : documentAt(uuid);
    const actor = document instanceof TokenDocument ? document.actor : document;
    return isCreature(actor) ? [[actor, combatId]] : [];
  });
}
