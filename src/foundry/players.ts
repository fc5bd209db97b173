import { MountPoint, fallbackLine } from "./mount-points";

const ROWS = new MountPoint("playerRows", "[data-user-id]");
const PANEL = new MountPoint("playersPanel", "#players-active");

export function playerRow(list: HTMLElement, { id, name }: { id: string | null; name: string }): HTMLElement | null {
  return ROWS.find(list) ? list.querySelector(`[data-user-id="${id}"]`) : fallbackLine(list, id ?? "", name);
}

export const playersPanel = (list: HTMLElement): HTMLElement => PANEL.container(list);

export const rerenderPlayers = (): void => void ui.players?.render();

export const players = (): User.Implementation[] => game.users.filter((user) => !user.isGM);
