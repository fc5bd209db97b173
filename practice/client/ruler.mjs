// A measured line on the map. Its label comes from the configured ruler class, which a rule may extend.
import { element, px } from "./dom.mjs";

/** Lays an element along the line between two points. */
export function stretch(line, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  Object.assign(line.style, px({ left: from.x, top: from.y, width: Math.hypot(dx, dy) }));
  line.style.rotate = `${Math.atan2(dy, dx)}rad`;
  return line;
}

export class RulerView {
  #line = element("div", { className: "ruler-line" });
  #label = element("output", { className: "ruler-label" });
  element = element("div", { className: "ruler", hidden: true }, this.#line, this.#label);

  /** `ruler` is the canvas's or a token's. Each of its two `points` has `x`, `y` and `elevation`. */
  show(ruler, points) {
    const [from, to] = points.map((point) => ruler._centerOf(point));
    const [label] = ruler._labels(points);
    if (!label) return this.hide();
    stretch(this.#line, from, to);
    this.#label.textContent = `${label.distance.total} ${label.units}`;
    Object.assign(this.#label.style, px({ left: to.x, top: to.y }));
    this.element.hidden = false;
  }

  hide() {
    this.element.hidden = true;
  }
}
