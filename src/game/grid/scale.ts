import { Subscription } from "../../core/events";
import { type Scale, scaleOf } from "../../dnd5e/lengths";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { sceneCache } from "./cache";

const scales = new Map<string, Scale>();

/** If the unit had to be guessed, the GM is told once after each load. */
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

/** A rule that measures retains this. It warns the GM on viewing a scene, because only players' clients may measure. */
export const gridScaleWarning = new Subscription((on) => {
  on.retain(sceneCache);
  on.hook(["ready", "canvasReady", "updateScene"], readViewedScene);
  readViewedScene();
});
