// Everything that a rehearsal creates is flagged, so that it can be deleted even if the tab is closed halfway.
import { hasTemporaryRules } from "../../core/rules/runner";
import { Flag, type Flagged } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { logError } from "../../foundry/notify";
import * as s from "../../foundry/schema";

/** The id of the user whose rehearsal created the document. */
export const scratchFlag = new Flag("scratch", s.string(), { staysOnForm: true });

interface Removable extends Flagged {
  delete(): Promise<unknown>;
}

/** The scene is created first and deleted last, so a world without a scratch scene has no other leftovers. */
export async function removeScratch(userId: string): Promise<void> {
  const collections: Iterable<Removable>[] = [game.combats, game.messages, game.actors, game.scenes];
  for (const collection of collections)
    for (const document of [...collection]) if (scratchFlag.get(document) === userId) await document.delete();
}

/** A flag that names no user was not written by a rehearsal, so its scene is kept. */
async function removeAbandoned(): Promise<void> {
  if (!game.user.isActiveGM || hasTemporaryRules()) return;
  for (const id of new Set(game.scenes.contents.flatMap((scene) => scratchFlag.get(scene) ?? [])))
    if (id === game.user.id || game.users.get(id)?.active === false) await removeScratch(id);
}

export function clearLeftovers(): void {
  listen(["ready", "userConnected"], () => void removeAbandoned().catch(logError));
}
