// Roll messages: flags on a plain message in dnd5e 5.3, typed messages in 6.
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import type { Item5e, Message5e } from "./documents";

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

/** The item that a card is about. dnd5e 6 throws when a turn's card is asked, as its `origin` names no message. */
export const itemOfCard = (message: Message5e | undefined): Item5e | undefined =>
  String(message?.type) === "turn" ? undefined : message?.getAssociatedItem();

/** Message data that files a roll under the card of the activity it follows from, or under none. */
export const originData = (card: Message5e | undefined): Changes => ({
  [hasTypedMessages() ? "system.origin" : "flags.dnd5e.originatingMessage"]: card?.id ?? null,
});

/**
 * Message data that gives a save or check the item and activity of its usage card. Without them, dnd5e 6.1 throws as it
 * draws a roll under the card of an item that is used up.
 */
export function sourcesOf(usage: Message5e): Changes {
  if (!hasTypedMessages()) return {};
  const { activity, item } = Object(read(usage.toObject(), "system"));
  return { system: { activity, item } };
}

/** The data of a card for an attack that has had none of its own, with the item and the targets of its usage card. */
export function attackDataFrom(usage: Message5e): Changes {
  const flavor = `${itemOfCard(usage)?.name ?? ""} - ${game.i18n.localize("DND5E.AttackRoll")}`;
  const { activity, item, targets } = Object(read(usage.toObject(), hasTypedMessages() ? "system" : "flags.dnd5e"));
  if (hasTypedMessages()) return { flavor, type: "attack", system: { activity, item, targets } };
  return { flavor, flags: { dnd5e: { activity, item, targets, messageType: "roll", roll: { type: "attack" } } } };
}

/** What a successful save leaves of a damage roll; undefined where there is no save. */
export function damageOnSave(damage: Message5e): "half" | "none" | "full" | undefined {
  const path = hasTypedMessages() ? "system.onSave" : "flags.dnd5e.roll.damageOnSave";
  const isMerged = messageKindOf(damage) === "usage";
  const share = isMerged ? read(damage.getAssociatedActivity(), "damage.onSave") : read(damage, path);
  return (share ?? undefined) as "half" | "none" | "full" | undefined;
}

/** Whether a save was passed, by the roll or by legendary resistance. */
export function savePassed(save: Message5e): boolean {
  const resisted = read(save, hasTypedMessages() ? "system.resisted" : "flags.dnd5e.roll.forceSuccess");
  return !!resisted || !!read(save, "rolls.0.isSuccess");
}

/** The actors that were targeted for a card, each with its AC at the time (null under total cover). */
export function targetsOf(message: Message5e): { actor: string; ac: number | null }[] {
  const stored = read(message, hasTypedMessages() ? "system.targets" : "flags.dnd5e.targets") ?? [];
  const targets = stored as { actor?: string; uuid?: string; ac: number | null }[];
  return targets.map(({ actor, uuid, ac }) => ({ actor: actor ?? uuid ?? "", ac }));
}

/** dnd5e 6 draws some rolls inside their parent card, with no render hook of their own. */
export function summariesIn(card: HTMLElement): [Message5e, HTMLElement][] {
  if (!hasTypedMessages()) return [];
  return [...card.querySelectorAll<HTMLElement>(".card-summary[data-message-id]")].flatMap((element) => {
    const message = game.messages.get(element.dataset.messageId ?? "");
    return message ? [[message, element] satisfies [Message5e, HTMLElement]] : [];
  });
}

/** The card that may show this roll inside itself. dnd5e 6 draws it again only when the roll's `system` changes. */
export function summarisingCard(message: Message5e): Message5e | undefined {
  const isSummarised = hasTypedMessages() && ["save", "death", "check"].includes(messageKindOf(message));
  const origin = isSummarised ? message.getOriginatingMessage() : message;
  return origin === message ? undefined : origin;
}

const BODY = new MountPoint("cardBody", ".message-content");

/** Where additions to a card go. It is the card's last child unless another module has added one. */
export function bodyOf(card: HTMLElement): HTMLElement {
  const last = card.lastElementChild as HTMLElement | null;
  if (last?.className === "message-content") return last;
  // A roll that is drawn inside another card has no body of its own.
  return (card.matches(".chat-message") ? BODY.find(card) : BODY.peek(card)) ?? card;
}

/** The ids of the item and the activity that a card is about. Reading them is much faster than finding the documents. */
export function activityKeyOf(message: Message5e): string | undefined {
  const { item, activity } = Object(read(message, hasTypedMessages() ? "system" : "flags.dnd5e"));
  return activity?.id && `${item?.id} ${activity.id}`;
}
