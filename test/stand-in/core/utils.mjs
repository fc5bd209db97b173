// foundry.utils: object helpers, ids, versions and the Collection class.

/** True also for a plain object of another realm, such as one that a test hands to a client. */
export function isPlainObject(value) {
  if (value === null || typeof value !== "object") return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (isPlainObject(value)) return "Object";
  if (Array.isArray(value)) return "Array";
  const known = [Set, Map, Promise, Error, HTMLElement].find((type) => value instanceof type);
  return known?.name ?? "Unknown";
}

/** Copies plain objects, arrays and dates. Class instances, Sets included, are shared. */
export function deepClone(value) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return [...value].map(deepClone);
  if (!isPlainObject(value)) return value instanceof Date ? new Date(value) : value;
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return !value.length;
  if (value instanceof Set || value instanceof Map) return !value.size;
  return isPlainObject(value) && !Object.keys(value).length;
}

export function objectsEqual(a, b) {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((v, i) => objectsEqual(v, b[i]));
  if (a instanceof Set) return a.equals(b);
  if (!isPlainObject(a) || !isPlainObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => objectsEqual(a[key], b[key]));
}

const hasKeys = (value) => value !== null && ["object", "function"].includes(typeof value);

/** The object that holds the last segment of a dotted path, and that segment. */
function locate(object, path) {
  if (!path || !hasKeys(object)) return [];
  if (path in object) return [object, path];
  const parts = path.split(".");
  const last = parts.pop();
  const holder = parts.reduce((inner, part) => (hasKeys(inner) ? inner[part] : undefined), object);
  return hasKeys(holder) && last in holder ? [holder, last] : [];
}

export function getProperty(object, path) {
  const [holder, key] = locate(object, path);
  return holder?.[key];
}

export const hasProperty = (object, path) => locate(object, path).length > 0;

export function deleteProperty(object, path) {
  const [holder, key] = locate(object, path);
  return !!holder && delete holder[key];
}

export function setProperty(object, path, value) {
  if (!path) return false;
  const parts = path.split(".");
  const last = parts.pop();
  const holder = parts.reduce((inner, part) => (inner[part] ??= {}), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

export function expandObject(value) {
  if (Array.isArray(value)) return Array.from(value, expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlainObject(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, leaf] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = leaf;
  }
  return flat;
}

export const invertObject = (object) => Object.fromEntries(Object.entries(object).map(([k, v]) => [v, k]));

export const isDeletionKey = (key) => key.startsWith("-=");

export function mergeObject(original, other = {}, options = {}) {
  if (!hasKeys(original) || !hasKeys(other ?? {})) throw new Error("mergeObject needs two objects");
  const dotted = (object) => Object.keys(object).some((key) => key.includes("."));
  let target = options.inplace === false ? deepClone(original) : original;
  if (dotted(target)) {
    const expanded = expandObject(target);
    for (const key of Object.keys(target)) delete target[key];
    target = Object.assign(target, expanded);
  }
  return mergeLevel(target, other && dotted(other) ? expandObject(other) : (other ?? {}), options, true);
}

function mergeLevel(target, other, options, top) {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, performDeletions } = options;
  for (const [key, value] of Object.entries(other)) {
    if (performDeletions && isDeletionKey(key)) delete target[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (!Object.hasOwn(target, key)) {
      if (!(top ? insertKeys : insertValues)) continue;
      target[key] = isPlainObject(value) ? mergeLevel({}, value, { performDeletions }) : value;
    } else if (recursive && isPlainObject(value) && ["Object", "Unknown"].includes(getType(target[key]))) {
      mergeLevel(target[key], value, options);
    } else if (overwrite) target[key] = value;
  }
  return target;
}

/** The parts of `other` that differ from `original`. */
export function diffObject(original, other, { inner = false, deletionKeys = false } = {}) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (deletionKeys && isDeletionKey(key)) {
      if (key.slice(2) in original) diff[key] = value;
    } else if (inner && !(key in original)) continue;
    else if (isPlainObject(value) && isPlainObject(original[key])) {
      const nested = diffObject(original[key], value, { inner, deletionKeys });
      if (!isEmpty(nested)) diff[key] = nested;
    } else if (!objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export const randomID = (length = 16) =>
  Array.from({ length }, () => ID_CHARACTERS[Math.floor(Math.random() * ID_CHARACTERS.length)]).join("");

export function isNewerVersion(candidate, baseline) {
  if (candidate === undefined || candidate === null) return false;
  return String(candidate).localeCompare(String(baseline ?? ""), "en", { numeric: true }) > 0;
}

export const isSubclass = (cls, parent) =>
  typeof cls === "function" && (cls === parent || cls.prototype instanceof parent);

export function getDefiningClass(object, property) {
  const isClass = typeof object === "function";
  for (let level = object; level; level = Object.getPrototypeOf(level)) {
    if (Object.hasOwn(level, property)) return isClass ? level : level.constructor;
  }
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** Runs at most `max` tasks at once, in the order given. */
export class Semaphore {
  #waiting = [];
  active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  get remaining() {
    return this.#waiting.length;
  }
  clear() {
    this.#waiting = [];
  }

  add(task, ...args) {
    return new Promise((resolve) => {
      this.#waiting.push(async () => {
        const result = (async () => task(...args))();
        resolve(result);
        await result.catch(() => {});
      });
      this.#next();
    });
  }

  async #next() {
    if (this.active >= this.max || !this.remaining) return;
    this.active++;
    await this.#waiting.shift()();
    this.active--;
    this.#next();
  }
}

export const escapeHTML = (text) => Handlebars.escapeExpression(String(text));

export function parseHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const { content } = template;
  const isSingle = content.firstElementChild === content.lastElementChild;
  const root = isSingle ? content.firstElementChild : document.importNode(content, true);
  if (!root) return undefined;
  document.adoptNode(root);
  if (/<\w+-/.test(html)) customElements.upgrade(root);
  return isSingle ? root : root.children;
}

export const getRoute = (path) => `/${path.replace(/^\/+/, "")}`;

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  filter(test) {
    return this.contents.filter(test);
  }
  find(test) {
    return this.contents.find(test);
  }
  forEach(visit) {
    this.contents.forEach(visit);
  }
  map(transform) {
    return this.contents.map(transform);
  }
  reduce(reducer, initial) {
    return this.contents.reduce(reducer, initial);
  }
  some(test) {
    return this.contents.some(test);
  }
  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }

  get(key, { strict } = {}) {
    if (strict && !this.has(key)) throw new Error(`"${key}" does not exist in this ${this.constructor.name}`);
    return super.get(key);
  }

  getName(name, { strict } = {}) {
    const entry = this.find((e) => e.name === name);
    if (strict && !entry) throw new Error(`Nothing named "${name}" exists in this ${this.constructor.name}`);
    return entry;
  }
}

export class Color extends Number {
  static from(value) {
    return new this(typeof value === "string" ? parseInt(value.slice(1), 16) : Number(value));
  }
  get css() {
    return `#${this.valueOf().toString(16).padStart(6, "0")}`;
  }
  toString() {
    return this.css;
  }
  toJSON() {
    return this.css;
  }
}
