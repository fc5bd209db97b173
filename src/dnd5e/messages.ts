import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import type { Item5e, Message5e } from "./documents";

/** dnd5e 5.3 stores a roll's kind in flags on a plain message. dnd5e 6 has a message type for each kind. */
export type MessageKind = "attack" | "damage" | "healing" | "save" | "death" | "check" | "hitDie" | "usage" | "other";

const hasTypedMessages = (): boolean => "attack" in CONFIG.ChatMessage.dataModels;

const KINDS: Record<string, MessageKind> = {
  attack: "attack",
  damage: "damage",
  healing: "healing",
  hitDie: "hitDie",
  usage: "usage",
  save: "save",
  death: "death",
  ability: "check",
  check: "check",
  skill: "check",
  tool: "check",
};

interface RollFlags {
  dnd5e?: { roll?: { type?: string } };
}

export function messageKindOf(message: Message5e): MessageKind {
  const type = String(message.type);
  if (type === "save" && read(message, "system.type") === "death") return "death";
  return KINDS[type] ?? KINDS[(message.flags as RollFlags).dnd5e?.roll?.type ?? ""] ?? "other";
}

/** dnd5e 6 throws if a turn's card is asked for its item, because its `origin` is not a message. */
export const itemOfCard = (message: Message5e | undefined): Item5e | undefined =>
  String(message?.type) === "turn" ? undefined : message?.getAssociatedItem();

/** Returns the message data that links a roll to the card that it was made from. */
export const originData = (card: Message5e | undefined): Changes => ({
  [hasTypedMessages() ? "system.origin" : "flags.dnd5e.originatingMessage"]: card?.id ?? null,
});

/**
 * Returns the item and activity data for a save or check that is made from a usage card. Without them, dnd5e 6.1 throws
 * when it renders the roll under the card of an item that was used up.
 */
export function usageSourceData(usage: Message5e): Changes {
  if (!hasTypedMessages()) return {};
  const { activity, item } = Object(read(usage.toObject(), "system"));
  return { system: { activity, item } };
}

/** Returns the data for a separate attack card, with the item and the targets of its usage card. */
export function attackDataFrom(usage: Message5e): Changes {
  const flavor = `${itemOfCard(usage)?.name ?? ""} - ${game.i18n.localize("DND5E.AttackRoll")}`;
  const { activity, item, targets } = Object(read(usage.toObject(), hasTypedMessages() ? "system" : "flags.dnd5e"));
  if (hasTypedMessages()) return { flavor, type: "attack", system: { activity, item, targets } };
  return { flavor, flags: { dnd5e: { activity, item, targets, messageType: "roll", roll: { type: "attack" } } } };
}

/** Returns how much of a damage roll is taken after a successful save, or undefined if there is no save. */
export function damageOnSave(damage: Message5e): "half" | "none" | "full" | undefined {
  const path = hasTypedMessages() ? "system.onSave" : "flags.dnd5e.roll.damageOnSave";
  const isMerged = messageKindOf(damage) === "usage";
  const share = isMerged ? read(damage.getAssociatedActivity(), "damage.onSave") : read(damage, path);
  return (share ?? undefined) as "half" | "none" | "full" | undefined;
}

/** A save also succeeds if legendary resistance was used. */
export function savePassed(save: Message5e): boolean {
  const resisted = read(save, hasTypedMessages() ? "system.resisted" : "flags.dnd5e.roll.forceSuccess");
  return !!resisted || !!read(save, "rolls.0.isSuccess");
}

/** Returns a card's targets, each with the AC that it had at the time. The AC is null under total cover. */
export function targetsOf(message: Message5e): { actor: string; ac: number | null }[] {
  const stored = read(message, hasTypedMessages() ? "system.targets" : "flags.dnd5e.targets") ?? [];
  const targets = stored as { actor?: string; uuid?: string; ac: number | null }[];
  return targets.map(({ actor, uuid, ac }) => ({ actor: actor ?? uuid ?? "", ac }));
}

/** dnd5e 6 renders some rolls inside their parent card, without calling a render hook for them. */
export function summariesIn(card: HTMLElement): [Message5e, HTMLElement][] {
  if (!hasTypedMessages()) return [];
  return [...card.querySelectorAll<HTMLElement>(".card-summary[data-message-id]")].flatMap((element) => {
    const message = game.messages.get(element.dataset.messageId ?? "");
    return message ? [[message, element] satisfies [Message5e, HTMLElement]] : [];
  });
}

/** Returns the card that shows this roll inside itself. dnd5e 6 only re-renders it when the roll's `system` changes. */
export function summarisingCard(message: Message5e): Message5e | undefined {
  const isSummarised = hasTypedMessages() && ["save", "death", "check"].includes(messageKindOf(message));
  const origin = isSummarised ? message.getOriginatingMessage() : message;
  return origin === message ? undefined : origin;
}

const BODY = new MountPoint("cardBody", ".message-content");

/** Returns the element that additions to a card go into. The first check is only a shortcut for the usual case. */
export function bodyOf(card: HTMLElement): HTMLElement {
  const last = card.lastElementChild as HTMLElement | null;
  if (last?.className === "message-content") return last;
  // A roll that is rendered inside another card has no body of its own.
  return (card.matches(".chat-message") ? BODY.find(card) : BODY.peek(card)) ?? card;
}

/** Returns the ids of a card's item and activity. Comparing these is much faster than finding the documents. */
export function activityKeyOf(message: Message5e): string | undefined {
  const { item, activity } = Object(read(message, hasTypedMessages() ? "system" : "flags.dnd5e"));
  return activity?.id && `${item?.id} ${activity.id}`;
}
