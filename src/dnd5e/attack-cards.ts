// Finding the attack that a damage roll follows from, and whether it hit.
import type { Activity, Actor5e, Message5e } from "./documents";
import { kindOf, targetsOf, type MessageKind } from "./messages";
import { activityOf, type D20Roll, type ProcessConfig } from "./rolls";

/** More than any one turn posts. */
const RECENT_MESSAGES = 100;

const recent = (): Message5e[] => game.messages.contents.slice(-RECENT_MESSAGES);

export const d20Of = (message: Message5e): D20Roll | undefined => message.rolls[0] as D20Roll | undefined;

const isOf = (message: Message5e, kind: MessageKind, actor: Actor5e | null | undefined): boolean =>
  kindOf(message) === kind && message.getAssociatedActor() === actor;

/** An activity that is being used belongs to a clone of its item, so only ids can be compared. */
const sameActivity = (a: Activity | undefined, b: Activity | undefined): boolean =>
  !!a && a.id === b?.id && a.item.id === b.item.id;

/** A creature's latest attack, with any activity or with one. */
export function latestAttack(actor: Actor5e | null | undefined, activity?: Activity): Message5e | undefined {
  return recent().findLast(
    (message) =>
      isOf(message, "attack", actor) && (!activity || sameActivity(activity, message.getAssociatedActivity())),
  );
}

/** The attack for which this damage is being rolled: the latest on the card that was clicked, else with that activity. */
export function attackBehind(config: ProcessConfig): Message5e | undefined {
  const activity = activityOf(config);
  if (activity?.type !== "attack") return undefined;
  const clicked = (config.event?.target as Element | undefined)?.closest<HTMLElement>("[data-message-id]");
  const card = game.messages.get(clicked?.dataset.messageId ?? "")?.getOriginatingMessage();
  return card?.getAssociatedRolls("attack").at(-1) ?? latestAttack(activity.actor, activity);
}

/** The damage rolls that a creature has made since one of its attacks, up to its next. */
export function damageAfter(attack: Message5e): Message5e[] {
  const [messages, actor] = [recent(), attack.getAssociatedActor()];
  const later = messages.slice(messages.indexOf(attack) + 1);
  const end = later.findIndex((message) => isOf(message, "attack", actor));
  return (end < 0 ? later : later.slice(0, end)).filter((message) => isOf(message, "damage", actor));
}

/** Whether it is too late to change what an attack's damage will be. */
export function isSettled(attack: Message5e): boolean {
  const activity = attack.getAssociatedActivity();
  if (latestAttack(attack.getAssociatedActor(), activity) !== attack) return true;
  return damageAfter(attack).some((damage) => sameActivity(activity, damage.getAssociatedActivity()));
}

/** An AC of null is total cover. */
export function hits(attack: Message5e, ac: number | null): boolean {
  const roll = d20Of(attack);
  return !!roll && ac !== null && (roll.isCritical || (!roll.isFumble && roll.total >= ac));
}

/** With no target, anything but a natural 1 may have hit. */
export function hitsAnyTarget(attack: Message5e): boolean {
  const targets = targetsOf(attack);
  return targets.length ? targets.some(({ ac }) => hits(attack, ac)) : hits(attack, -Infinity);
}

export const isMelee = (activity: Activity | undefined, attackMode: string | undefined): boolean =>
  activity?.type === "attack" && ["mwak", "msak"].includes(activity.getActionType(attackMode));

export const isMeleeAttack = (attack: Message5e): boolean =>
  isMelee(attack.getAssociatedActivity(), d20Of(attack)?.options.attackMode);
