// Finds chat messages by a key, such as their speaker or the id of their attack, without searching the whole chat.
import { listen } from "./hooks";

type Message = ChatMessage.Implementation;

/** This is more messages than a few rounds of combat produce. */
const RECENT = 300;

const indexes: MessageIndex[] = [];

/** Create an index at the top level of a file. It reads the chat log on first use, and then follows each change. */
export class MessageIndex {
  readonly #keys = new Map<Message, string | undefined>();
  readonly #messages = new Map<string, readonly Message[]>();
  #isBuilt = false;

  /** `keyOf` returns undefined for a message that should not be indexed. */
  constructor(readonly keyOf: (message: Message) => string | null | undefined) {
    indexes.push(this);
  }

  get(key: string | null | undefined): readonly Message[] {
    if (!this.#isBuilt || this.#keys.size !== game.messages.size) this.#build();
    return this.#messages.get(key ?? "") ?? [];
  }

  #build(): void {
    this.clear();
    const lists = new Map<string, Message[]>();
    for (const message of game.messages) {
      const key = this.keyOf(message) || undefined;
      this.#keys.set(message, key);
      if (key && !lists.get(key)?.push(message)) lists.set(key, [message]);
    }
    for (const [key, list] of lists) this.#messages.set(key, list);
    this.#isBuilt = true;
  }

  clear(): void {
    this.#keys.clear();
    this.#messages.clear();
    this.#isBuilt = false;
  }

  add(message: Message): void {
    if (!this.#isBuilt || this.#keys.has(message)) return;
    const key = this.keyOf(message) || undefined;
    this.#keys.set(message, key);
    if (key) this.#messages.set(key, [...(this.#messages.get(key) ?? []), message]);
  }

  remove(message: Message): void {
    const key = this.#keys.get(message);
    const others = key && this.#messages.get(key)?.filter((other) => other !== message);
    this.#keys.delete(message);
    if (others) this.#messages.set(key, others);
  }

  update(message: Message): void {
    if (this.#isBuilt && this.#keys.get(message) !== (this.keyOf(message) || undefined)) this.clear();
  }
}

/** Call this after changing a message's source on this client only. */
export const reindexMessage = (message: Message): void => indexes.forEach((index) => index.update(message));

export function indexMessages(): void {
  const first = { first: true };
  listen("setup", () => indexes.forEach((index) => index.clear()));
  listen("createChatMessage", (message) => indexes.forEach((index) => index.add(message)), first);
  listen("deleteChatMessage", (message) => indexes.forEach((index) => index.remove(message)), first);
  listen("updateChatMessage", reindexMessage, first);
}

const bySpeaker = new MessageIndex(({ speaker }) => speaker.actor);

/** Returns an actor's messages, oldest first. Unlinked tokens share their base actor's id, and so its messages. */
export const messagesSpokenBy = (actor: { id: string | null } | null | undefined): readonly Message[] =>
  bySpeaker.get(actor?.id);

/** This copies the whole message collection, so code that runs on every roll should use a MessageIndex instead. */
export const recentMessages = (): Message[] => game.messages.contents.slice(-RECENT);
