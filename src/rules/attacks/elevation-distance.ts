import { extendRulers } from "../../foundry/rulers";
import { acrossHeights } from "../../play/space/geometry";
import { lengthAcrossHeights } from "../../play/space/measure";
import { defineRule } from "../../rulebook/rule";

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
