import { isCreature, type Creature, type Item5e, type Message5e } from "../../dnd5e/documents";
import { currentFormOf } from "../../dnd5e/transformation";
import { documentAt, read } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import { tokenAt, tokenOf, type Token5e } from "../grid/tokens";

/** Accepts an actor, a token or a combatant, and returns the creature's current form. */
export function creatureFrom(given: unknown): Creature {
  const found = documentAt(read(given, "uuid")) ?? given;
  const actor = isCreature(found) || found instanceof Item ? found : read(found, "actor");
  return isCreature(actor) ? currentFormOf(actor) : refuse("arguments.creature");
}

export const tokenFrom = (given: unknown): Token5e =>
  tokenAt(read(given, "document.uuid") ?? read(given, "uuid")) ??
  tokenOf(creatureFrom(given)) ??
  refuse("space.noToken");

export const itemFrom = (given: unknown): Item5e =>
  given instanceof Item ? (given as Item5e) : refuse("arguments.item");

export const messageFrom = (given: unknown): Message5e =>
  given instanceof ChatMessage ? (given as Message5e) : refuse("arguments.message");

export const userFrom = (given: unknown): User.Implementation =>
  given instanceof User ? (given as User.Implementation) : refuse("arguments.user");
