// What an attacker has declared about the damage that they are about to roll.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { Flag } from "../../foundry/flags";
import { isOn } from "../../rulebook/rule";
import * as s from "../../foundry/schema";

export interface Mercy {
  /** For the next damage roll, whoever it is against. */
  once?: boolean;
  /** Standing, against these actors. */
  against?: { uuid: string; name: string }[];
}

/** On the attacker. */
export const mercyFlag = new Flag("nonLethal", s.unchecked<Mercy>());

/** On the card of a hit that exhaustion has made critical. */
export const madeCriticalFlag = new Flag("madeCritical", s.boolean());

/** Whether a non-lethal declaration covers an attack. */
export function isMerciful(actor: Actor5e, attack: Message5e): boolean {
  const { once, against = [] } = (isOn("non-lethal") && mercyFlag.get(actor)) || {};
  return !!once || targetsOf(attack).some((target) => against.some(({ uuid }) => uuid === target.actor));
}
