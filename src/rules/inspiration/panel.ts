import { bindActions, dataOf, type Actions } from "../../foundry/actions";
import { players } from "../../foundry/players";
import { template } from "../../foundry/templates";
import { pointsOf, type PlayerUser } from "../../game/creatures/inspiration";
import { isPool, maxPoints } from "./options";
import { requirePlayer, requestAward, requestPoints, requestSession } from "./points";

const panelTemplate = template("inspiration/panel");

export function pointsView(player: PlayerUser): object {
  const points = pointsOf(player);
  const pips = Array.from({ length: maxPoints() }, (_pip, index) => index < points);
  return { id: player.id, name: player.name, points, pips, full: points >= maxPoints() };
}

const panelActions: Actions = {
  session: () => requestSession(null),
  award: (control) => requestAward({ player: dataOf(control, "player") }),
  take(control) {
    const player = requirePlayer(dataOf(control, "player"));
    return requestPoints({ player: player.id ?? "", points: Math.max(0, pointsOf(player) - 1) });
  },
};

export const renderPointsPanel = (): HTMLElement =>
  bindActions(panelTemplate({ pool: isPool(), players: players().map(pointsView) }), panelActions);

export const openInspiration = async (): Promise<void> => new (await import("./window")).InspirationWindow().open();
