import type { Message5e } from "../../dnd5e/documents";
import { showSidebarTab } from "../../foundry/visibility";
import { scratchFlag } from "../rehearsal/scratch";
import { waitForControl, type Stage } from "../rehearsal/step";

/** Returns a function that returns the rehearsal's messages from now on. */
export function watchChat(): () => Message5e[] {
  const scratch = (): Message5e[] => game.messages.filter((message) => !!scratchFlag.get(message));
  const { length } = scratch();
  return () => scratch().slice(length);
}

/** Waits until one of the module's controls is visible on one of these cards. */
export async function seeInChat(
  stage: Stage,
  cards: Message5e[],
  selector: string,
  name: string,
): Promise<HTMLElement> {
  stage.afterwards(showSidebarTab("chat"));
  const chat = await stage.until(() => ui.chat?.element, "noWindow");
  const selectors = cards.map(({ id }) => `.chat-log [data-message-id="${id}"] ${selector}`);
  return waitForControl(stage, chat, selectors.join(", "), name);
}
