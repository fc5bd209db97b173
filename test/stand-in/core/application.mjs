// ApplicationV2 and HandlebarsApplicationMixin: the render cycle, actions, tabs and forms. Windows are placed by inline styles.
import { ContextMenu, watchEntries } from "./context-menu.mjs";
import { FormDataExtended } from "./form-inputs.mjs";
import { track } from "./pending.mjs";
import { is14 } from "./release.mjs";
import { loadTemplates, renderTemplate } from "./templates.mjs";
import { deepClone, isPlainObject, parseHTML } from "./utils.mjs";

export const instances = new Map();

let nextId = 1;
let frontmost = 100;

const FRAME_PARTS = {
  header: ".window-header",
  title: ".window-title",
  icon: ".window-icon",
  content: ".window-content",
  close: "[data-action=close]",
  controls: "[data-action=toggleControls]",
};

const pixels = (value) => (typeof value === "number" ? `${value}px` : "");

/** Objects merge, arrays concatenate, anything else is replaced. */
function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key].push(...value);
    else if (isPlainObject(value) && isPlainObject(target[key])) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

export class ApplicationV2 extends EventTarget {
  static BASE_APPLICATION = ApplicationV2;
  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
  static TABS = {};

  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    actions: {},
    position: { width: "auto", height: "auto" },
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      contentTag: "section",
      contentClasses: [],
    },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
  };

  static *inheritanceChain() {
    for (let cls = this; cls !== EventTarget; cls = Object.getPrototypeOf(cls)) {
      yield cls;
      if (cls === this.BASE_APPLICATION) return;
    }
  }

  #element = null;
  #window = {};
  #state = 0;
  #queue = Promise.resolve();
  tabGroups = Object.fromEntries(
    Object.entries(this.constructor.TABS).map(([group, tabs]) => [group, tabs?.initial ?? null]),
  );

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options) {
    const layers = [...this.constructor.inheritanceChain()]
      .reverse()
      .filter((cls) => Object.hasOwn(cls, "DEFAULT_OPTIONS"));
    const merged = [...layers.map((cls) => cls.DEFAULT_OPTIONS), options].reduce(mergeOptions, {});
    merged.classes = [...new Set([...(merged.window.frame ? ["application"] : []), ...merged.classes])];
    return Object.assign(merged, { uniqueId: String(nextId++) });
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get classList() {
    return this.#element?.classList;
  }
  get form() {
    return this.options.tag === "form" ? this.#element : (this.#element?.querySelector("form.window-content") ?? null);
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get minimized() {
    return false;
  }
  get rendered() {
    return this.#state === ApplicationV2.RENDER_STATES.RENDERED;
  }
  get state() {
    return this.#state;
  }

  get window() {
    return this.#window;
  }

  /** Renders and closes run one at a time. */
  #enqueue(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return track(() => result)();
  }

  /** Calls `<prefix><ClassName>` for every class in the chain, most specific first. */
  #callHooks(prefix, ...args) {
    for (const { name } of this.constructor.inheritanceChain()) if (name) Hooks.callAll(prefix + name, this, ...args);
  }

  render(options = {}, legacyOptions = {}) {
    return this.#enqueue(() =>
      this.#render(typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options }),
    );
  }

  async #render(options) {
    const first = (options.isFirstRender = !this.#element);
    if ((first && !options.force) || this._canRender(options) === false) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);

    this.#state = ApplicationV2.RENDER_STATES.RENDERING;
    if (first) {
      this.#element = await this._renderFrame(options);
      this._attachFrameListeners();
      instances.set(this.id, this);
    }
    this._replaceHTML(await this._renderHTML(context, options), this.window.content ?? this.#element, options);
    if (first) this._insertElement(this.#element);
    if (this.hasFrame) this._updateFrame(options);
    this.#state = ApplicationV2.RENDER_STATES.RENDERED;
    if (first || options.position) this.setPosition(options.position);
    if (options.force) this.bringToFront();

    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    this.dispatchEvent(new Event("render"));
    await this._postRender(context, options);
    return this;
  }

  close(options = {}) {
    return this.#enqueue(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#window = {};
      this.#state = ApplicationV2.RENDER_STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      this.dispatchEvent(new Event("close"));
      return this;
    });
  }

  _configureRenderOptions(options) {
    if (options.isFirstRender && this.hasFrame)
      options.window = { title: this.title, icon: this.options.window.icon, ...options.window };
  }

  async _prepareContext() {
    const groups = Object.keys(this.constructor.TABS);
    return groups.length === 1 ? { tabs: this._prepareTabs(groups[0]) } : {};
  }

  _getTabsConfig(group) {
    return this.constructor.TABS[group] ?? null;
  }

  _prepareTabs(group) {
    const { tabs = [], labelPrefix, initial } = this._getTabsConfig(group) ?? {};
    return Object.fromEntries(
      tabs.map((tab) => {
        const active = tab.id === (this.tabGroups[group] ??= initial);
        return [tab.id, { group, active, label: `${labelPrefix}.${tab.id}`, ...tab, cssClass: active ? "active" : "" }];
      }),
    );
  }

  changeTab(tab, group) {
    for (const element of this.#element.querySelectorAll(`[data-group="${group}"][data-tab]`)) {
      element.classList.toggle("active", element.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }

  async _renderFrame() {
    const {
      tag,
      classes,
      window: { contentTag, contentClasses },
    } = this.options;
    const frame = (this.#element = Object.assign(document.createElement(tag), {
      id: this.id,
      className: classes.join(" "),
    }));
    if (this.hasFrame)
      frame.innerHTML = `<header class="window-header">
        <i class="window-icon"></i><h1 class="window-title"></h1>
        <button type="button" class="header-control icon fa-solid fa-ellipsis-vertical" data-action="toggleControls" aria-label="Toggle Controls"></button>
        <button type="button" class="header-control icon fa-solid fa-xmark" data-action="close" aria-label="Close Window"></button>
      </header>
      <${contentTag} class="window-content ${contentClasses.join(" ")}"></${contentTag}>`;
    for (const [name, selector] of Object.entries(FRAME_PARTS)) this.#window[name] = frame.querySelector(selector);
    return frame;
  }

  _updateFrame(options) {
    if (options.window?.title !== undefined) this.window.title.textContent = options.window.title;
    const icon = options.window?.icon;
    if (icon !== undefined) this.window.icon.className = `window-icon fa-fw ${icon || "hidden"}`;
    if (options.isFirstRender)
      this.window.controls?.classList.toggle("hidden", this._headerControlButtons().next().done);
  }
  _insertElement(element) {
    document.body.append(element);
  }
  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  *_headerControlButtons() {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    yield* controls.filter(({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible));
  }

  #attachHeaderListeners() {
    const entry = ({ label, icon, action, onClick }) => {
      const handler = this.options.actions[action] ?? this._onClickAction;
      const run = (target) =>
        onClick ? onClick(window.event) : (handler.handler ?? handler).call(this, window.event, target);
      return {
        icon,
        ...(is14() ? { label, onClick: (event, target) => run(target) } : { name: label, callback: run }),
      };
    };
    const onOpen = () => (ui.context.menuItems = [...this._headerControlButtons()].map(entry));
    new ContextMenu(this.#element, "[data-action=toggleControls]", [], { eventName: "click", onOpen });

    this.#element.addEventListener("pointerdown", (down) => {
      this.bringToFront();
      if (!down.target.closest(".window-header") || down.target.closest("button, a, input, [data-action]")) return;
      const { left, top } = this.position;
      const drag = (e) =>
        this.setPosition({ left: left + e.clientX - down.clientX, top: top + e.clientY - down.clientY });
      document.addEventListener("pointermove", drag);
      document.addEventListener("pointerup", () => document.removeEventListener("pointermove", drag), { once: true });
    });
  }

  _attachFrameListeners() {
    if (this.hasFrame) this.#attachHeaderListeners();
    for (const type of ["click", "contextmenu"]) this.#element.addEventListener(type, (event) => this.#onClick(event));
    this.form?.addEventListener(
      "submit",
      track((event) => this._onSubmitForm(this.options.form, event)),
    );
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action, tab, group } = target.dataset;
    if (action === "close") return this.close();
    if (action === "tab") return this.changeTab(tab, group);
    const entry = this.options.actions[action];
    if (!entry) return this._onClickAction(event, target);
    if ((entry.buttons ?? [0]).includes(event.button)) (entry.handler ?? entry).call(this, event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    await handler?.call(this, event, form, new FormDataExtended(form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  async submit(options = {}) {
    return this.options.form.handler?.call(
      this,
      new Event("submit"),
      this.form,
      new FormDataExtended(this.form),
      options,
    );
  }

  _createContextMenu(getEntries, selector, options = {}) {
    const { hookName = "get{}ContextOptions", parentClassHooks = true, container = this.#element, ...rest } = options;
    const entries = watchEntries(getEntries.call(this));
    const classes =
      parentClassHooks && hookName.includes("{}") ? this.constructor.inheritanceChain() : [this.constructor];
    for (const { name } of classes) Hooks.callAll(hookName.replace("{}", name), this, entries);
    return new ContextMenu.implementation(container, selector, entries, rest);
  }

  /** A window with no place yet is centred, and none may leave the screen. */
  setPosition(changes) {
    const position = Object.assign(this.position, changes);
    const element = this.#element;
    if (!element || !this.hasFrame || !this.options.window.positioned) return position;
    Object.assign(element.style, { width: pixels(position.width), height: pixels(position.height) });
    const room = { left: window.innerWidth - element.offsetWidth, top: window.innerHeight - element.offsetHeight };
    for (const [side, free] of Object.entries(room)) {
      position[side] = Math.max(0, Math.min(position[side] ?? free / 2, free));
      element.style[side] = pixels(position[side]);
    }
    return position;
  }

  bringToFront() {
    if (this.#element && this.hasFrame) this.#element.style.zIndex = this.position.zIndex = ++frontmost;
  }
  renderChild(app, options) {
    return app.render({ force: true, ...options });
  }
  async minimize() {}
  async maximize() {}

  _canRender() {}
  _onClickAction() {}
  _onClose() {}
  async _preFirstRender() {}
  async _preRender() {}
  async _preClose() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _postRender() {}
}

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};
    #descriptors;
    parts = {};

    _configureRenderParts() {
      return deepClone(this.constructor.PARTS);
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    async _preparePartContext(partId, context) {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const { template, templates = [], classes = [], root } = this.#descriptors[id];
        await loadTemplates(templates);
        const html = await renderTemplate(template, await this._preparePartContext(id, context, options));
        const element = (rendered[id] = parseHTML(root ? `<div>${html}</div>` : html));
        if (!(element instanceof Element)) throw new Error(`Template part "${id}" must render a single HTML element`);
        element.dataset.applicationPart = id;
        element.classList.add(...classes);
      }
      return rendered;
    }

    _replaceHTML(rendered, content, options) {
      for (const [id, element] of Object.entries(rendered)) {
        const drawn = this.parts[id];
        const prior =
          drawn && content.contains(drawn) ? drawn : content.querySelector(`[data-application-part="${id}"]`);
        if (prior) this.#replacePart(id, prior, element);
        else content.append(element);
        this._attachPartListeners(id, (this.parts[id] = element), options);
      }
    }

    /** Focus is found again by id or by name, and only the part's `scrollable` selectors keep their place. */
    #replacePart(id, prior, element) {
      const { activeElement } = prior.ownerDocument;
      const focused = prior.contains(activeElement) ? activeElement : {};
      const find = (part, selector) => (selector ? part.querySelector(selector) : part);
      const scrolled = (this.#descriptors[id].scrollable ?? []).map((selector) => [
        selector,
        find(prior, selector)?.scrollTop,
      ]);
      prior.replaceWith(element);
      if (focused.id) element.querySelector(`[id="${focused.id}"]`)?.focus();
      else if (focused.name) element.querySelector(`${focused.tagName}[name="${focused.name}"]`)?.focus();
      for (const [selector, top] of scrolled)
        if (top && find(element, selector)) find(element, selector).scrollTop = top;
    }

    _attachPartListeners() {}
  };
