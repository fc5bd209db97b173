// Who sees a message. Foundry 14 renamed the modes.

const MODES = {
  public: ["publicroll", "public"],
  gm: ["gmroll", "gm"],
  blind: ["blindroll", "blind"],
  self: ["selfroll", "self"],
} as const;

/** The value for dnd5e's `rollMode`, which keeps that name on both versions. */
export const messageMode = (mode: keyof typeof MODES): string => MODES[mode][game.release.generation < 14 ? 0 : 1];

export const gmIds = (): string[] => game.users.filter((user) => user.isGM).map((user) => user.id);

/** The users who own a document, GMs included. */
export function ownerIds(document: {
  testUserPermission(user: User.Implementation, level: "OWNER"): boolean;
}): string[] {
  return game.users.filter((user) => document.testUserPermission(user, "OWNER")).map((user) => user.id);
}

const CARDS = ".chat-log > [data-message-id]";

/** Draws a message again on this client, with no write. */
export function rerenderMessage(message: ChatMessage.Implementation | null | undefined): void {
  const log = ui.chat as unknown as { rendered: boolean; updateMessage(message: object): unknown } | undefined;
  if (!message || !log?.rendered) return;
  // Foundry would add a message that is older than the part of the log it has loaded.
  const oldest = game.messages.get(ui.chat?.element.querySelector<HTMLElement>(CARDS)?.dataset.messageId ?? "");
  if (message.timestamp >= (oldest?.timestamp ?? 0)) void log.updateMessage(message);
}

/** The messages that this client's chat log has drawn. Unlike the world's messages, these are few. */
export function shownMessages(): ChatMessage.Implementation[] {
  const cards = ui.chat?.element?.querySelectorAll<HTMLElement>(CARDS) ?? [];
  return [...cards].flatMap((card) => game.messages.get(card.dataset.messageId ?? "") ?? []);
}
