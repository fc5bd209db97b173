// A browser-like global scope for Node: jsdom, plus the few browser features it lacks.
import { createRequire } from "node:module";
import Handlebars from "handlebars";
import { JSDOM, VirtualConsole } from "jsdom";
import "./faster-jsdom.mjs";

const PAGE = `<!doctype html><body><aside id="tooltip"></aside><ol id="notifications"></ol><aside id="ui-left"></aside><aside id="sidebar"></aside><div id="ui-middle"><header id="ui-top"></header></div></body>`;

const LOWER_CASE_GLOBALS = ["window", "document", "customElements", "getComputedStyle", "matchMedia", "navigator"];

/** Node has its own versions of these, but DOM nodes only accept jsdom's. */
const REPLACED = ["AbortController", "AbortSignal", "CustomEvent", "Event", "EventTarget", "FormData"];

/** Browsers expose a form's controls as properties of the form. */
function exposeFormControls({ HTMLElement, HTMLFormElement }) {
  const get = (base, key, form) =>
    key in base || typeof key === "symbol" ? Reflect.get(base, key, form) : (form.elements.namedItem(key) ?? undefined);
  Object.setPrototypeOf(HTMLFormElement.prototype, new Proxy(Object.create(HTMLElement.prototype), { get }));
}

const templateSpecs = new Map();

/** Each client has its own helpers and partials, but a template is compiled once for all of them. */
function createHandlebars() {
  const handlebars = Handlebars.create();
  handlebars.compile = (source, options) => {
    const key = JSON.stringify(options) + source;
    let render;
    return (...args) => {
      if (!templateSpecs.has(key))
        templateSpecs.set(key, new Function(`return ${Handlebars.precompile(source, options)}`)());
      return (render ??= handlebars.template(templateSpecs.get(key)))(...args);
    };
  };
  return handlebars;
}

/** `fetch` answers from `readFile`, so nothing reaches the network. */
export function installDom({ scope = globalThis, onError, readFile }) {
  // jsdom cannot parse nested CSS, which does not matter without layout.
  const virtualConsole = new VirtualConsole().on(
    "jsdomError",
    (error) => error.type === "css parsing" || onError(error.detail ?? error),
  );
  const { window } = new JSDOM(PAGE, { url: "http://localhost/game", virtualConsole });

  class IdleObserver {
    observe() {}
    unobserve() {}
    disconnect() {}
  }
  Object.assign(window, {
    IntersectionObserver: IdleObserver,
    ResizeObserver: IdleObserver,
    matchMedia: () => Object.assign(new window.EventTarget(), { matches: false }),
    requestAnimationFrame: (callback) => scope.setTimeout(callback),
    cancelAnimationFrame: (timer) => scope.clearTimeout(timer),
  });
  window.HTMLElement.prototype.attachInternals = () => ({ setFormValue() {} });
  window.CSSStyleSheet.prototype.replaceSync = () => {};
  Object.defineProperty(
    window.HTMLElement.prototype,
    "innerText",
    Object.getOwnPropertyDescriptor(window.Node.prototype, "textContent"),
  );
  exposeFormControls(window);

  for (const name of Object.getOwnPropertyNames(window)) {
    const wanted = /^[A-Z]|AnimationFrame$/.test(name) || LOWER_CASE_GLOBALS.includes(name);
    if (wanted && (!(name in scope) || REPLACED.includes(name))) scope[name] = window[name];
  }
  // The promise is the scope's own, as dnd5e tests it with `instanceof`.
  const fetch = (path) =>
    scope.Promise.resolve(readFile(path.pathname ?? path)).then((text) => ({
      ok: true,
      text: async () => text,
      json: async () => scope.JSON.parse(text),
    }));
  Object.assign(scope, { Handlebars: createHandlebars(), fetch });
  return window;
}

/** What other people's modules expect of a page, and nothing else does. */
export function installForNeighbours(scope, window) {
  scope.$ = scope.jQuery = createRequire(import.meta.url)("jquery")(window);
  scope.addEventListener = window.addEventListener.bind(window);
  scope.localStorage = window.localStorage;
  Object.assign(scope.console, { info() {}, warn() {} });
  scope.location = window.location;
  scope.parent = window;
  Object.assign(window.HTMLElement.prototype, { hidePopover() {}, showPopover() {} });
  window.HTMLCanvasElement.prototype.getContext = () => ({});
  // jsdom's style sheets do not know their element, and cannot parse layers.
  const sheetOf = (ownerNode) => ({ ownerNode, cssRules: [], insertRule() {} });
  Object.defineProperty(window.document, "styleSheets", {
    get: () => [...window.document.querySelectorAll("style")].map(sheetOf),
  });
}
