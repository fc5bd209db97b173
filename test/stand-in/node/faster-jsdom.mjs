// The scenarios spend most of their time in jsdom. These changes to its internals make it faster, and change no result.
import { createRequire } from "node:module";
import { compile } from "css-select";

const require = createRequire(import.meta.url);
require("jsdom");
const internal = (path) => require(`jsdom/lib/jsdom/living/${path}.js`);
const prototypeOf = (name) => internal(`nodes/${name}-impl`).implementation.prototype;
const { domSymbolTree: tree } = internal("helpers/internal-constants");
const NodeList = internal("generated/NodeList");

// Every element gets a style object, which is slow to make and seldom used, so it is made on first use.
const { _initElementCSSInlineStyle: makeStyle } = prototypeOf("HTMLElement");
prototypeOf("HTMLElement")._initElementCSSInlineStyle = () => {};
Object.defineProperty(prototypeOf("HTMLElement"), "_style", {
  get() {
    makeStyle.call(this);
    return this._style;
  },
  set(value) {
    Object.defineProperty(this, "_style", { value });
  },
});

// jsdom's selector engine lists every element before it tests one. Selectors without pseudo-classes or sibling
// combinators are matched while walking the tree instead.
const attributeOf = (element, name) => element._attributeList.find((each) => each._localName === name)?._value;
const adapter = {
  isTag: (node) => node.nodeType === 1,
  getName: (element) => element._localName,
  getParent: (node) => tree.parent(node),
  getAttributeValue: attributeOf,
  hasAttrib: (element, name) => attributeOf(element, name) !== undefined,
};
const matchers = new Map();

function matcherFor(selector) {
  if (!matchers.has(selector)) {
    const isSimple = /^[\w.#[*][^:+~\\]*$/.test(selector.replaceAll(/"[^"\\]*"/g, ""));
    matchers.set(selector, isSimple && compile(selector, { adapter, cacheResults: false }));
  }
  return matchers.get(selector);
}

function search(root, matches, limit) {
  const found = [];
  for (let node = tree.firstChild(root); node && found.length < limit; node = tree.following(node, { root }))
    if (node.nodeType === 1 && matches(node)) found.push(node);
  return found;
}

function speedUp(prototype, name, quickly) {
  const usual = prototype[name];
  prototype[name] = function (selector) {
    const matches = matcherFor(selector);
    return matches ? quickly(this, matches) : usual.call(this, selector);
  };
}

for (const prototype of ["Element", "Document", "DocumentFragment"].map(prototypeOf)) {
  speedUp(prototype, "querySelector", (root, matches) => search(root, matches, 1)[0] ?? null);
  speedUp(prototype, "querySelectorAll", (root, matches) =>
    NodeList.createImpl(root._globalObject, [], { nodes: search(root, matches, Infinity) }),
  );
}
speedUp(prototypeOf("Element"), "matches", (element, matches) => matches(element));
speedUp(prototypeOf("Element"), "closest", (element, matches) => {
  let node = element;
  while (node?.nodeType === 1 && !matches(node)) node = tree.parent(node);
  return node?.nodeType === 1 ? node : null;
});
