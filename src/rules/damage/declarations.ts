// What an attacker has declared about the damage that they are about to roll.
import { creatureAt, type Actor5e, type Message5e } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { isSameCreature } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

const mercySchema = s.object({
  /** For the next damage roll, whoever it is against. */
  once: s.optional(s.boolean()),
  /** Standing, against these creatures. */
  against: s.optional(s.list(s.object({ uuid: s.string() }))),
});

export type Mercy = s.Infer<typeof mercySchema>;

/** On the attacker. */
export const mercyFlag = new Flag("nonLethal", mercySchema);

/** On the card of a hit that exhaustion has made critical. */
export const madeCriticalFlag = new Flag("madeCritical", s.boolean());

/** Whether the attacker has a standing declaration against a creature, in whatever shape. */
export const isSparing = (attacker: Actor5e, target: Actor5e | null | undefined): boolean =>
  !!mercyFlag.get(attacker)?.against?.some(({ uuid }) => isSameCreature(creatureAt(uuid), target));

/** Whether a non-lethal declaration covers an attack. */
export const isMerciful = (attacker: Actor5e, attack: Message5e): boolean =>
  !!mercyFlag.get(attacker)?.once || targetsOf(attack).some(({ actor }) => isSparing(attacker, creatureAt(actor)));
