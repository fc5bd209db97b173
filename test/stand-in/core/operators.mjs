// Foundry 14's update operators. Inside the stand-in and on the wire they are written as Foundry 13's key prefixes.
import { deprecatedIn14 } from "./deprecations.mjs";
import { is14 } from "./release.mjs";
import { isPlainObject } from "./utils.mjs";

const VALUE = Symbol("operator value");

export class DataFieldOperator {
  constructor(value) {
    this[VALUE] = value;
  }
  static create(value) {
    return new this(value);
  }
  static get(value) {
    return value instanceof DataFieldOperator ? value[VALUE] : value;
  }
}

export class ForcedDeletion extends DataFieldOperator {}

export class ForcedReplacement extends DataFieldOperator {
  /** The keys of the value can be read through the operator. */
  static create(value) {
    const inner = Object(value);
    return new Proxy(new this(value), {
      get: (operator, key) => (key in operator ? operator[key] : inner[key]),
      has: (operator, key) => key in operator || key in inner,
    });
  }
}

function rewrite(value, change) {
  if (!is14()) return value;
  if (Array.isArray(value)) return value.map((member) => rewrite(member, change));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => change(key, inner) ?? [key, rewrite(inner, change)]),
  );
}

const prefixed = (path, prefix) => path.replace(/[^.]+$/, (key) => prefix + key);

export const toPrefixes = (changes) =>
  rewrite(changes, (key, value) => {
    if (value instanceof ForcedDeletion) return [prefixed(key, "-="), null];
    if (value instanceof ForcedReplacement) return [prefixed(key, "=="), value[VALUE]];
    if (/(^|\.)[-=]=/.test(key)) deprecatedIn14(`The update key "${key}"`);
  });

export const toOperators = (changes) =>
  rewrite(changes, (key, value) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), ForcedReplacement.create(value)];
  });
