// The methods Foundry adds to built-in types, and the newer standard ones Node 20 lacks.

/** Add non-enumerable methods, leaving any native one in place. */
function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

const sameValue = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

extend(Math, {
  clamp: (n, min, max) => Math.min(Math.max(n, min), max),
  toRadians: (degrees) => (degrees * Math.PI) / 180,
  toDegrees: (radians) => (radians * 180) / Math.PI,
});

extend(Number, {
  isNumeric: (n) => n !== null && n !== "" && !Array.isArray(n) && !Number.isNaN(Number(n)),
});

extend(Number.prototype, {
  between(a, b, inclusive = true) {
    const [low, high] = a < b ? [a, b] : [b, a];
    return inclusive ? this >= low && this <= high : this > low && this < high;
  },
  ordinalString() {
    const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(this);
    return this + ({ one: "st", two: "nd", few: "rd" }[rule] ?? "th");
  },
  paddedString(digits) {
    return String(this).padStart(digits, "0");
  },
  signedString() {
    return (this < 0 ? "" : "+") + this;
  },
  toNearest(interval = 1, method = "round") {
    return Number((Math[method](Number((this / interval).toFixed(8))) * interval).toFixed(8));
  },
});

extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  compare(other) {
    return this < other ? -1 : Number(this > other);
  },
  titleCase() {
    return this.toLowerCase()
      .split(" ")
      .map((word) => word.capitalize())
      .join(" ");
  },
  slugify({ replacement = "-", strict = false, lowercase = true } = {}) {
    let slug = this.normalize("NFD")
      .replace(/\p{M}/gu, "")
      .trim()
      .replace(/[\s-]+/g, replacement);
    if (strict) slug = [...slug].filter((c) => c === replacement || /[a-z0-9]/i.test(c)).join("");
    return lowercase ? slug.toLowerCase() : slug;
  },
});

extend(RegExp, { escape: (text) => text.replace(/[$()*+\-./?[\\\]^{|}]/g, "\\$&") });

extend(Array, { fromRange: (length, start = 0) => Array.from({ length }, (_, i) => start + i) });

extend(Array.prototype, {
  equals(other) {
    return other?.length === this.length && this.every((v, i) => sameValue(v, other[i]));
  },
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
  findSplice(test, ...replacement) {
    const index = this.findIndex(test);
    return index < 0 ? null : this.splice(index, 1, ...replacement)[0];
  },
  /** Returns [failed, passed]. */
  partition(test) {
    return [this.filter((v) => !test(v)), this.filter((v) => test(v))];
  },
});

extend(Set.prototype, {
  difference(other) {
    return this.filter((v) => !other.has(v));
  },
  equals(other) {
    return other instanceof Set && this.size === other.size && this.isSubsetOf(other);
  },
  every(test) {
    return [...this].every(test);
  },
  filter(test) {
    return new Set([...this].filter(test));
  },
  find(test) {
    return [...this].find(test);
  },
  first() {
    return this.values().next().value;
  },
  intersection(other) {
    return this.filter((v) => other.has(v));
  },
  intersects(other) {
    return this.some((v) => other.has(v));
  },
  isSubsetOf(other) {
    return this.every((v) => other.has(v));
  },
  map(transform) {
    return new Set([...this].map(transform));
  },
  reduce(reducer, initial) {
    return [...this].reduce(reducer, initial);
  },
  some(test) {
    return [...this].some(test);
  },
  symmetricDifference(other) {
    return this.difference(other).union(other.difference(this));
  },
  toObject() {
    return [...this];
  },
  union(other) {
    return new Set([...this, ...other.keys()]);
  },
});

extend(Promise, {
  withResolvers() {
    const parts = {};
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  },
});

extend(globalThis, { Iterator: { from: (iterable) => iterable[Symbol.iterator]() } });

extend(Object.getPrototypeOf(Object.getPrototypeOf([].values())), {
  every(test) {
    return [...this].every(test);
  },
  filter(test) {
    return [...this].filter(test).values();
  },
  find(test) {
    return [...this].find(test);
  },
  forEach(visit) {
    [...this].forEach(visit);
  },
  map(transform) {
    return [...this].map(transform).values();
  },
  reduce(...args) {
    return [...this].reduce(...args);
  },
  some(test) {
    return [...this].some(test);
  },
  toArray() {
    return [...this];
  },
});
