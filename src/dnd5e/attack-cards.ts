// Finding the attack that a damage roll follows from, and whether it hit.
import { recentMessages } from "../foundry/recent-messages";
import { attackRollOf, hits } from "./attacks";
import type { Activity, Actor5e, Message5e } from "./documents";
import { kindOf, targetsOf, type MessageKind } from "./messages";
import { activityOf, type ProcessConfig } from "./rolls";

const isOf = (message: Message5e, kind: MessageKind, actor: Actor5e | null | undefined): boolean =>
  message.speaker.actor === actor?.id && kindOf(message) === kind && message.getAssociatedActor() === actor;

/** An activity that is being used belongs to a clone of its item, so only ids can be compared. */
const sameActivity = (a: Activity | undefined, b: Activity | undefined): boolean =>
  !!a && a.id === b?.id && a.item.id === b.item.id;

/** A creature's latest attack, with any activity or with one. */
export function latestAttack(actor: Actor5e | null | undefined, activity?: Activity): Message5e | undefined {
  return recentMessages().findLast(
    (message) =>
      isOf(message, "attack", actor) && (!activity || sameActivity(activity, message.getAssociatedActivity())),
  );
}

/** A creature's attacks from a card, oldest first. A fumble's card holds those of several. */
export const attacksFrom = (card: Message5e, actor: Actor5e | null | undefined): Message5e[] =>
  card.getAssociatedRolls("attack").filter((attack) => attack.getAssociatedActor() === actor);

/** The attack for which this damage is being rolled: the latest on the card that was clicked, else with that activity. */
export function attackBehind(config: ProcessConfig): Message5e | undefined {
  const activity = activityOf(config);
  if (activity?.type !== "attack") return undefined;
  const clicked = (config.event?.target as Element | undefined)?.closest<HTMLElement>("[data-message-id]");
  const card = game.messages.get(clicked?.dataset.messageId ?? "")?.getOriginatingMessage();
  return (card && attacksFrom(card, activity.actor).at(-1)) ?? latestAttack(activity.actor, activity);
}

/** The damage rolls that a creature has made since one of its attacks, up to its next. */
export function damageAfter(attack: Message5e): Message5e[] {
  const [messages, actor] = [recentMessages(), attack.getAssociatedActor()];
  const later = messages.slice(messages.lastIndexOf(attack) + 1);
  const end = later.findIndex((message) => isOf(message, "attack", actor));
  return (end < 0 ? later : later.slice(0, end)).filter((message) => isOf(message, "damage", actor));
}

/** Whether it is too late to change what an attack's damage will be: that is rolled, or the creature has attacked again. */
export function isSettled(attack: Message5e): boolean {
  if (latestAttack(attack.getAssociatedActor()) !== attack) return true;
  return damageAfter(attack).some((damage) =>
    sameActivity(attack.getAssociatedActivity(), damage.getAssociatedActivity()),
  );
}

export function cardHits(attack: Message5e, ac: number | null): boolean {
  const roll = attackRollOf(attack);
  return !!roll && hits(roll, ac);
}

/** With no target, anything but a natural 1 may have hit. */
export function hitsAnyTarget(attack: Message5e): boolean {
  const targets = targetsOf(attack);
  return targets.length ? targets.some(({ ac }) => cardHits(attack, ac)) : cardHits(attack, -Infinity);
}
