import { creatureAt, type Actor5e, type Message5e } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { isSameCreature } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

const declarationSchema = s.object({
  /** The next damage roll is non-lethal, whoever it is against. */
  once: s.optional(s.boolean()),
  /** All damage against these creatures is non-lethal. */
  against: s.optional(s.list(s.object({ uuid: s.string() }))),
});

export type NonLethalDeclaration = s.Infer<typeof declarationSchema>;

export const nonLethalFlag = new Flag("nonLethal", declarationSchema);

/** Set on the card of a hit that was made critical for exhaustion. */
export const madeCriticalFlag = new Flag("madeCritical", s.boolean());

/** Returns true if the attacker has declared all damage against a creature non-lethal. */
export const isSparing = (attacker: Actor5e, target: Actor5e | null | undefined): boolean =>
  !!nonLethalFlag.get(attacker)?.against?.some(({ uuid }) => isSameCreature(creatureAt(uuid), target));

export const isDeclaredNonLethal = (attacker: Actor5e, attack: Message5e): boolean =>
  !!nonLethalFlag.get(attacker)?.once || targetsOf(attack).some(({ actor }) => isSparing(attacker, creatureAt(actor)));
