// How long a scene's units are, and telling the GM where that is a guess.
import { Subscription } from "../../core/events";
import { scaleOf, type Scale } from "../../dnd5e/lengths";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import type { Scene } from "../../rules/lore/spells/noticing";
import { sceneCache } from "./cache";

const scales = new Map<string, Scale>();

/** The GM hears of each guess once a session. */
export function feetPerUnitOf({ grid, name }: Scene.Implementation): number {
  const { distance, units } = grid;
  const key = `${distance} ${units}`;
  const known = scales.get(key);
  if (known) return known.feetPerUnit;
  const scale = scaleOf(grid);
  scales.set(key, scale);
  if (scale.assumed && game.user.isGM)
    notify("info", t("space.assumed", { scene: name, distance, units, as: t(`space.units.${scale.assumed}`) }));
  return scale.feetPerUnit;
}

function readViewedScene(): void {
  if (game.ready && game.user.isGM && canvas.scene) feetPerUnitOf(canvas.scene);
}

/** Held by each rule that measures. The GM is told on viewing a scene, as the measuring may all be on players' clients. */
export const measuring = new Subscription((on) => {
  on.retain(sceneCache);
  on.hook(["ready", "canvasReady", "updateScene"], readViewedScene);
  readViewedScene();
});
