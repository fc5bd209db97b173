// The players, and their list in the corner of the screen.
import { MountPoint, spareLine } from "./mount-points";

const ROWS = new MountPoint("playerRows", "[data-user-id]");
const PANEL = new MountPoint("playersPanel", "#players-active");

/** A user's row. It is absent while the list hides those who are offline. */
export function playerRow(list: HTMLElement, { id, name }: { id: string | null; name: string }): HTMLElement | null {
  return ROWS.find(list) ? list.querySelector(`[data-user-id="${id}"]`) : spareLine(list, id ?? "", name);
}

/** Where a line that belongs to no one player goes. */
export const playersPanel = (list: HTMLElement): HTMLElement => PANEL.holder(list);

export const rerenderPlayers = (): void => void ui.players?.render();

export const players = (): User.Implementation[] => game.users.filter((user) => !user.isGM);
