// Between tokens, the shared model of space applies this rule itself.
import { extendRulers } from "../../foundry/rulers";
import { defineRule, isOn } from "../../rulebook/rule";
import { acrossHeights } from "../../play/space/geometry";

export const elevationDistance = defineRule({
  id: "elevation-distance",
  order: 150,
  sets: { sylvania: true },
  needs: ["CONFIG.Canvas.rulerClass.prototype._getWaypointLabelContext"],
  init: () => extendRulers(() => (isOn("elevation-distance") ? acrossHeights : undefined)),
  start: () => undefined,
});
