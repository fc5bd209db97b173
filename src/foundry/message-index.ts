// Finds chat messages by a key, such as their speaker or the id of their attack, without searching the whole chat.
import { DocumentIndex } from "./document-index";

type Message = ChatMessage.Implementation;

/** This is more messages than a few rounds of combat produce. */
const RECENT = 300;

export class MessageIndex extends DocumentIndex<"ChatMessage"> {
  constructor(keyOf: (message: Message) => string | null | undefined) {
    super("ChatMessage", keyOf);
  }
}

const bySpeaker = new MessageIndex(({ speaker }) => speaker.actor);

/** Returns an actor's messages, oldest first. Unlinked tokens share their base actor's id, and so its messages. */
export const messagesSpokenBy = (actor: { id: string | null } | null | undefined): readonly Message[] =>
  bySpeaker.get(actor?.id);

/** This copies the whole message collection, so code that runs on every roll should use a MessageIndex instead. */
export const recentMessages = (): Message[] => game.messages.contents.slice(-RECENT);
