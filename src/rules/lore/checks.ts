// A check that a player sets out to make. The GM's client asks for it, so that the answer is taken once, and the
// player's client rolls at once. If the roll is cancelled, the question waits in the chat.
import { requireOwner, type Sender } from "../../core/requests";
import { isCreature, itemAt, type Creature, type Item5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { describeCombat, inCombat } from "../../game/combat/combats";
import { itemFrom } from "../../game/creatures/arguments";
import { rollFor, type RollRequest, type RollRequestType } from "../../game/rolls/roll-requests";

/** Returns the id of the question's card. One that is waiting already is used again. */
export async function askOnce<Data>(
  purpose: RollRequestType<Data>,
  question: RollRequest<Data> & { who: Creature },
): Promise<string> {
  const same = (data: Data, actor: string | undefined): boolean =>
    actor === question.who.uuid && JSON.stringify(data) === JSON.stringify(question.data);
  return (purpose.waiting(same)[0] ?? (await purpose.ask({ ...question, audience: "owners" })))?.id ?? "";
}

export async function rollAsked(messageId: string, event?: Event): Promise<void> {
  const message = game.messages.get(messageId);
  if (message) await rollFor(message, event);
}

/** The data of a request or a question about one item. */
export const itemSchema = s.object({ item: s.string() });

export const aboutItem = (item: Item5e): s.Infer<typeof itemSchema> => ({ item: itemFrom(item).uuid ?? "" });

export const holderOf = (item: Item5e | undefined): Creature | undefined =>
  isCreature(item?.actor) ? item.actor : undefined;

/** An item that one of the sender's creatures carries. */
export function requireHeld(sender: Sender, uuid: unknown): { item: Item5e; actor: Creature } {
  const item = requireOwner(sender, itemAt(uuid));
  return { item, actor: holderOf(item) ?? refuse("lore.notCarried") };
}

export function requireLeisure(sender: Sender, ...actors: Creature[]): void {
  const fighting = actors.find(inCombat);
  if (fighting && !sender.isGM) refuse("lore.inFight", { fight: describeCombat(fighting) });
}
