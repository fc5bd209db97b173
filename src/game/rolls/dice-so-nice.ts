import type { Message5e } from "../../dnd5e/documents";
import { diceSoNice, hasDiceInTheAir } from "../../foundry/neighbours";

/** 3D dice never land in a tab that is not shown, so nothing waits for them longer than this. */
const LONGEST_WAIT_MILLISECONDS = 8000;

/** Resolves once a roll's 3D dice have landed on this client, so that its consequence does not give the result away. */
export async function diceSettled(message: Message5e | null | undefined): Promise<void> {
  const dice = diceSoNice();
  if (!dice || !message?.id) return;
  // Dice So Nice may hear of a new message after us.
  await Promise.resolve();
  // Its version 5 would wait for ever for dice that have landed already, or that it never threw.
  if (!hasDiceInTheAir(message)) return;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_WAIT_MILLISECONDS)));
  await Promise.race([dice.waitFor3DAnimationByMessageID(message.id), late]).finally(() => clearTimeout(timer));
}
