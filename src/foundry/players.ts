// The players, and their list in the corner of the screen.

/** A user's row. It is absent while the list hides those who are offline. */
export const playerRow = (list: HTMLElement, user: { id: string | null }): HTMLElement | null =>
  list.querySelector(`[data-user-id="${user.id}"]`);

/** Where a line that belongs to no one player goes. */
export const playersPanel = (list: HTMLElement): HTMLElement => list.querySelector("#players-active") ?? list;

export const redrawPlayers = (): void => void ui.players?.render();

export const players = (): User.Implementation[] => game.users.filter((user) => !user.isGM);
