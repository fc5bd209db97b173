/** More than a few rounds post. Rules look no further back, so that a long chat log does not slow them. */
const RECENT = 300;

/** The latest messages, oldest first. */
export const recentMessages = (): ChatMessage.Implementation[] => game.messages.contents.slice(-RECENT);
