// The scenarios spend most of their time in jsdom. These changes to its internals make it faster, and change no result.
import { createRequire } from "node:module";
import { compile } from "css-select";

const require = createRequire(import.meta.url);
require("jsdom");
const internal = (path) => require(`jsdom/lib/jsdom/living/${path}.js`);
const prototypeOf = (name) => internal(`nodes/${name}-impl`).implementation.prototype;
const { domSymbolTree: tree } = internal("helpers/internal-constants");
const NodeList = internal("generated/NodeList");
const Text = internal("generated/Text");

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

// jsdom's selector engine lists every element before it tests one. Selectors without sibling combinators, and with no
// pseudo-class but :is and :not, are matched while walking the tree instead.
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
    const unquoted = selector.replaceAll(/"[^"\\]*"/g, "").replaceAll(/:(is|not)\(/g, ".");
    // Browsers accept a last bracket that is not closed, and dnd5e has such a selector. css-select does not.
    const isSimple = /^[\w.#[*][^:+~\\]*$/.test(unquoted) && !/\[[^\]]*$/.test(unquoted);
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

// Taking parsed markup out of its template walks it six times, in search of things that new nodes cannot have yet.
const { _adoptNode: adopt } = prototypeOf("Document");
prototypeOf("Document")._adoptNode = function (root) {
  const [parent, oldDocument] = [tree.parent(root), root._ownerDocument];
  if (parent?._host?._templateContents !== parent || !parent || oldDocument === this) return adopt.call(this, root);
  tree.remove(root);
  parent._modified();
  for (let node = root; node; node = tree.following(node, { root })) {
    node._ownerDocument = this;
    node._adoptingSteps?.(oldDocument);
  }
};

// While a fragment is parsed, its nodes are new and nothing observes them, so most of the work of an insertion is wasted.
// The elements that work out a value from their children are left to jsdom.
const READS_CHILDREN = new Set(["select", "optgroup", "option", "textarea", "style"]);
const parse5 = createRequire(require.resolve("jsdom"))("parse5");
const { parseFragment } = parse5;
const usualAdapter = Object.getPrototypeOf;
const QUICK_ADAPTER = {
  appendChild(parent, node) {
    if (READS_CHILDREN.has(parent._localName) || tree.parent(node) || parent._ownerDocument !== node._ownerDocument)
      return usualAdapter(this).appendChild.call(this, parent, node);
    tree.appendChild(parent, node);
    parent._descendantAdded(parent, node);
  },
  insertText(parent, data) {
    if (READS_CHILDREN.has(parent._localName)) return usualAdapter(this).insertText.call(this, parent, data);
    const last = tree.lastChild(parent);
    if (last?.nodeType === 3) last._data += data;
    else
      tree.appendChild(
        parent,
        Text.createImpl(parent._globalObject, [], { data, ownerDocument: parent._ownerDocument }),
      );
  },
};
parse5.parseFragment = (context, markup, options) => {
  Object.assign(options.treeAdapter, QUICK_ADAPTER);
  return parseFragment(context, markup, options);
};
