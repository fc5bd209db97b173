// Helpers for checks that a player starts. The GM's client posts a roll request, so that only one result counts, and
// the player's client rolls at once. If the roll is cancelled, the request waits in the chat.
import { requireOwner, type Sender } from "../../core/requests";
import { isCreature, itemAt, type Creature, type Item5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { describeCombat, inCombat } from "../../game/combat/combats";
import { itemFrom } from "../../game/creatures/arguments";
import { rollForRequest, type RollRequest, type RollRequestType } from "../../game/rolls/roll-requests";

/** Returns the id of the roll request's message. An identical request that is still open is reused. */
export async function askOnce<Data>(
  type: RollRequestType<Data>,
  request: RollRequest<Data> & { who: Creature },
): Promise<string> {
  const same = (data: Data, actor: string | undefined): boolean =>
    actor === request.who.uuid && JSON.stringify(data) === JSON.stringify(request.data);
  return (type.waiting(same)[0] ?? (await type.ask({ ...request, audience: "owners" })))?.id ?? "";
}

export async function rollRequested(messageId: string, event?: Event): Promise<void> {
  const message = game.messages.get(messageId);
  if (message) await rollForRequest(message, event);
}

export const itemSchema = s.object({ item: s.string() });

export const aboutItem = (item: Item5e): s.Infer<typeof itemSchema> => ({ item: itemFrom(item).uuid ?? "" });

export const holderOf = (item: Item5e | undefined): Creature | undefined =>
  isCreature(item?.actor) ? item.actor : undefined;

/** Refuses unless one of the sender's creatures carries the item. */
export function requireHeld(sender: Sender, uuid: unknown): { item: Item5e; actor: Creature } {
  const item = requireOwner(sender, itemAt(uuid));
  return { item, actor: holderOf(item) ?? refuse("lore.notCarried") };
}

export function requireOutOfCombat(sender: Sender, ...actors: Creature[]): void {
  const combatant = actors.find(inCombat);
  if (combatant && !sender.isGM) refuse("lore.inFight", { fight: describeCombat(combatant) });
}
