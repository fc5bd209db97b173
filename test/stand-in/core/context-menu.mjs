// ContextMenu. The open menu is `#context-menu`, with one `li.context-item` for each entry that applies.
import { deprecatedIn14 } from "./deprecations.mjs";
import { is14 } from "./release.mjs";
import { escapeHTML, parseHTML } from "./utils.mjs";

/** Foundry 14 renamed an entry's keys, and still reads the old ones. Foundry 13 knows only those. */
function readEntry(entry) {
  const { name, condition = true, callback } = entry;
  const old = { label: name, visible: condition, onClick: (event, target) => callback?.(target) };
  if (!is14()) return old;
  const { label = old.label, visible = old.visible, onClick = old.onClick } = entry;
  return { label, visible, onClick };
}

const RENAMED = { name: "label", condition: "visible", callback: "onClick" };

/** Warns as an entry with only the old keys is added, while it is still known who added it. */
export function watchEntries(entries) {
  const push = (...added) => {
    for (const [old, key] of Object.entries(RENAMED))
      if (added.some((entry) => old in entry && !(key in entry))) deprecatedIn14(`ContextMenuEntry#${old}`);
    return Array.prototype.push.apply(entries, added);
  };
  return Object.defineProperty(entries, "push", { value: push });
}

export class ContextMenu {
  element = null;
  target = null;

  constructor(container, selector, menuItems, { eventName = "contextmenu", onOpen, onClose } = {}) {
    Object.assign(this, { selector, menuItems, onOpen, onClose });
    container?.addEventListener(eventName, (event) => {
      const target = event.target.closest(selector);
      if (!target || !container.contains(target)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const wasOpen = ui.context === this && this.target === target;
      ui.context?.close();
      if (!wasOpen) (ui.context = this).render(target, { event });
    });
  }

  static get implementation() {
    return CONFIG.ux.ContextMenu;
  }

  render(target, options = {}) {
    this.onOpen?.((this.target = target));
    const items = this.menuItems.map((entry) => this.#renderEntry(entry, target)).filter(Boolean);
    if (!items.length) return this.close();
    this.element = parseHTML(`<nav id="context-menu"><menu class="context-items"></menu></nav>`);
    this.element.firstElementChild.append(...items);
    this._setPosition(this.element, target, options);
    document.addEventListener("click", this.#dismiss);
  }

  #dismiss = () => this.close();

  #renderEntry(entry, target) {
    const { label, visible, onClick } = readEntry(entry);
    if (!(typeof visible === "function" ? visible(target) : visible)) return null;
    const { icon = "", classes = "" } = entry;
    const glyph = !icon || icon.includes("<") ? icon : `<i class="${icon}" inert></i>`;
    const text = escapeHTML(game.i18n.localize(label));
    const item = parseHTML(`<li class="context-item ${classes}">${glyph}<span>${text}</span></li>`);
    item.addEventListener("click", (event) => {
      event.stopPropagation();
      onClick(event, target);
      this.close();
    });
    return item;
  }

  _setPosition(menu, target, options) {
    this._setFixedPosition(menu, target, options);
  }

  _setFixedPosition(menu, target, { event } = {}) {
    document.body.append(menu);
    const box = target.getBoundingClientRect();
    const left = Math.min(event?.clientX || box.left, window.innerWidth - menu.offsetWidth);
    const top = Math.min(event?.clientY || box.bottom, window.innerHeight - menu.offsetHeight);
    Object.assign(menu.style, { position: "fixed", left: `${left}px`, top: `${top}px`, zIndex: 10000 });
  }

  close() {
    document.removeEventListener("click", this.#dismiss);
    this.element?.remove();
    if (this.target) this.onClose?.(this.target);
    this.element = this.target = null;
    if (ui.context === this) ui.context = null;
  }
}
