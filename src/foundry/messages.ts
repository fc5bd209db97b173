// Message visibility. Foundry 14 renamed the roll modes.

const MODES = {
  public: ["publicroll", "public"],
  gm: ["gmroll", "gm"],
  blind: ["blindroll", "blind"],
  self: ["selfroll", "self"],
} as const;

/** Returns the value for dnd5e's `rollMode` option. */
export const messageMode = (mode: keyof typeof MODES): string => MODES[mode][game.release.generation < 14 ? 0 : 1];

export const gmIds = (): string[] => game.users.filter((user) => user.isGM).map((user) => user.id);

/** The result includes GMs. */
export function ownerIds(document: {
  testUserPermission(user: User.Implementation, level: "OWNER"): boolean;
}): string[] {
  return game.users.filter((user) => document.testUserPermission(user, "OWNER")).map((user) => user.id);
}

const CARDS = ".chat-log > [data-message-id]";

/** Re-renders a message on this client without updating it. */
export function rerenderMessage(message: ChatMessage.Implementation | null | undefined): void {
  const log = ui.chat as unknown as { rendered: boolean; updateMessage(message: object): unknown } | undefined;
  if (!message || !log?.rendered) return;
  // Foundry would append a message that is older than the part of the log that it has loaded.
  const oldest = game.messages.get(ui.chat?.element.querySelector<HTMLElement>(CARDS)?.dataset.messageId ?? "");
  if (message.timestamp >= (oldest?.timestamp ?? 0)) void log.updateMessage(message);
}

/** Returns the messages that this client's chat log has rendered. */
export function shownMessages(): ChatMessage.Implementation[] {
  const cards = ui.chat?.element?.querySelectorAll<HTMLElement>(CARDS) ?? [];
  return [...cards].flatMap((card) => game.messages.get(card.dataset.messageId ?? "") ?? []);
}
