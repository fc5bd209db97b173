// `game.tooltip`: shows what an element's `data-tooltip`, `data-tooltip-text` or `data-tooltip-html` holds.
import { px } from "./dom.mjs";

const DELAY = 450;
const GAP = 6;

export class Tooltips {
  tooltip = document.getElementById("tooltip");
  element = null;
  #timer;

  constructor() {
    const directions = Object.fromEntries(["UP", "DOWN", "LEFT", "RIGHT", "CENTER"].map((name) => [name, name]));
    foundry.helpers.interaction.TooltipManager.TOOLTIP_DIRECTIONS = directions;
    addEventListener("pointerover", (event) => this.#onPoint(event.target));
    addEventListener("pointerdown", () => this.deactivate());
  }

  #onPoint(target) {
    const owner = target.closest?.(
      "[data-tooltip], [data-tooltip-text], [data-tooltip-html], button[aria-label]:empty",
    );
    if (owner && owner === this.element) return;
    this.deactivate();
    if (owner) this.#timer = setTimeout(() => this.activate(owner), DELAY);
  }

  activate(element, { text, html, cssClass, direction } = {}) {
    if (!element.isConnected) return;
    const { tooltip, tooltipText, tooltipHtml } = element.dataset;
    html ??= tooltipHtml ?? (tooltip && game.i18n.localize(tooltip));
    text ??= tooltipText ?? (html ? null : element.ariaLabel);
    if (!text && !html) return;
    this.element = element;
    this.tooltip[text ? "textContent" : "innerHTML"] = text || html;
    cssClass ??= element.closest("[data-tooltip-class]")?.dataset.tooltipClass ?? "";
    this.tooltip.className = `active themed theme-dark ${cssClass}`;
    this._setAnchor(direction ?? element.closest("[data-tooltip-direction]")?.dataset.tooltipDirection);
  }

  deactivate() {
    clearTimeout(this.#timer);
    this.element = null;
    this.tooltip.className = "";
  }

  /** dnd5e calls this again once it has filled a tooltip in. */
  _setAnchor(direction) {
    if (!this.element) return;
    const owner = this.element.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.tooltip;
    const [centre, middle] = [owner.left + (owner.width - width) / 2, owner.top + (owner.height - height) / 2];
    const fitsBelow = owner.bottom + GAP + height < innerHeight;
    const [left, top] = {
      LEFT: [owner.left > width ? owner.left - width - GAP : owner.right + GAP, middle],
      RIGHT: [owner.right + GAP, middle],
    }[direction] ?? [centre, fitsBelow && direction !== "UP" ? owner.bottom + GAP : owner.top - height - GAP];
    const inside = (value, room) => Math.clamp(value, GAP, room - GAP);
    Object.assign(
      this.tooltip.style,
      px({ left: inside(left, innerWidth - width), top: inside(top, innerHeight - height) }),
    );
  }
}
