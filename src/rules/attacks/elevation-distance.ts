import { defineRule } from "../../core/rules/rule";
import { extendRulers } from "../../foundry/rulers";
import { acrossHeights } from "../../game/grid/geometry";
import { lengthAcrossHeights } from "../../game/grid/measure";

export const elevationDistance = defineRule({
  id: "elevation-distance",
  order: 150,
  sets: { sylvania: true },
  needs: ["CONFIG.Canvas.rulerClass.prototype._getWaypointLabelContext"],
  init(): void {
    extendRulers(() => (elevationDistance.on ? acrossHeights : undefined));
  },
  start: (on) => on.answer(lengthAcrossHeights, acrossHeights),
});
