import type { Message5e } from "../../dnd5e/documents";
import { diceSoNice, isAnimatingDice } from "../../foundry/neighbours";
import { withTimeout } from "../../foundry/promises";

/** 3D dice never land in a background tab, so nothing waits longer than this. */
const LONGEST_WAIT_MILLISECONDS = 8000;

/** Resolves once a roll's 3D dice have landed on this client, so that its consequence does not spoil the result. */
export async function diceSettled(message: Message5e | null | undefined): Promise<void> {
  const dice = diceSoNice();
  if (!dice || !message?.id) return;
  // Dice So Nice may handle a new message after this module does.
  await Promise.resolve();
  // Its version 5 would wait forever for dice that have already landed, or that it never showed.
  if (!isAnimatingDice(message)) return;
  await withTimeout(dice.waitFor3DAnimationByMessageID(message.id), LONGEST_WAIT_MILLISECONDS);
}
