import type { Message5e } from "../dnd5e/documents";
import { diceSoNice } from "../foundry/neighbours";

/** 3D dice never land in a tab that is not shown, so nothing waits for them longer than this. */
const LONGEST_WAIT_MILLISECONDS = 8000;

/** Resolves once a roll's 3D dice have landed on this client, so that its consequence does not give the result away. */
export async function diceSettled(message: Message5e | null | undefined): Promise<void> {
  const dice = diceSoNice();
  if (!dice || !message?.id) return;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_WAIT_MILLISECONDS)));
  await Promise.race([dice.waitFor3DAnimationByMessageID(message.id), late]).finally(() => clearTimeout(timer));
}
