// foundry.dice.terms: the pieces of a roll formula.
import { deepClone } from "./utils.mjs";

/** Faces to use for the next dice, in order. With `strict`, a die that finds the queue empty throws. */
export const script = { queue: [], strict: false };

export class RollTerm {
  constructor({ options = {} } = {}) {
    this.options = options;
    this._evaluated = false;
  }

  static FLAVOR_REGEXP = /\[([^\]]+)\]/g;
  static SERIALIZE_ATTRIBUTES = [];

  get flavor() {
    return this.options.flavor || "";
  }
  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }
  get isDeterministic() {
    return true;
  }

  /** Synchronous when no randomness is needed, otherwise a promise. */
  evaluate(options = {}) {
    if (this._evaluated) throw new Error(`The ${this.constructor.name} has already been evaluated`);
    this._evaluated = true;
    const fixed = this.isDeterministic || options.maximize || options.minimize;
    return fixed ? this._evaluateSync(options) : this._evaluateAsync(options);
  }

  /** Rolls nested in this term, which are evaluated before it. */
  get _innerRolls() {
    return [];
  }

  _evaluateSync(options) {
    for (const roll of this._innerRolls) if (!roll._evaluated) roll.evaluateSync(options);
    return this;
  }

  async _evaluateAsync(options) {
    for (const roll of this._innerRolls) if (!roll._evaluated) await roll.evaluate(options);
    return this;
  }

  toJSON() {
    const serialize = (value) => (Array.isArray(value) ? value.map(serialize) : (value?.toJSON?.() ?? value));
    const data = { class: this.constructor.name, options: this.options, evaluated: this._evaluated };
    for (const key of this.constructor.SERIALIZE_ATTRIBUTES) data[key] = serialize(this[`_${key}`] ?? this[key]);
    return data;
  }

  /** An unregistered class name, such as a system's own die, comes back as the configured `d` die. */
  static fromData(data) {
    const known = [...Object.values(CONFIG.Dice.termTypes), ...Object.values(CONFIG.Dice.terms)];
    const cls = known.find((c) => c.name === data.class) ?? CONFIG.Dice.terms.d;
    return Object.assign(new cls(deepClone(data)), { _evaluated: data.evaluated ?? true });
  }
}

const reviveRoll = (value) => (value?.terms && !(value instanceof Roll) ? Roll.fromData(value) : value);

export class NumericTerm extends RollTerm {
  constructor({ number, options } = {}) {
    super({ options });
    this.number = Number(number);
  }

  static SERIALIZE_ATTRIBUTES = ["number"];
  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  constructor({ operator, options } = {}) {
    super({ options });
    Object.assign(this, { operator, _evaluated: true });
  }

  static OPERATORS = ["+", "-", "*", "/", "%"];
  static SERIALIZE_ATTRIBUTES = ["operator"];
  get flavor() {
    return "";
  }
  get expression() {
    return ` ${this.operator} `;
  }
  get total() {
    return this.expression;
  }
}

export class StringTerm extends RollTerm {
  constructor({ term, options } = {}) {
    super({ options });
    this.term = term;
  }

  static SERIALIZE_ATTRIBUTES = ["term"];
  get expression() {
    return this.term;
  }
  get total() {
    return this.term;
  }

  evaluate(options = {}) {
    if (!options.allowStrings) throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
    return super.evaluate(options);
  }
}

export class ParentheticalTerm extends RollTerm {
  constructor({ term, roll, options } = {}) {
    super({ options });
    this.roll = reviveRoll(roll) ?? Roll.create(term);
    this.term = this.roll.formula;
  }

  static SERIALIZE_ATTRIBUTES = ["term", "roll"];
  get _innerRolls() {
    return [this.roll];
  }
  get dice() {
    return this.roll.dice;
  }
  get expression() {
    return `(${this.term})`;
  }
  get isDeterministic() {
    return this.roll.isDeterministic;
  }
  get total() {
    return this.roll.total;
  }
}

export class FunctionTerm extends RollTerm {
  constructor({ fn, terms = [], rolls, options } = {}) {
    super({ options });
    Object.assign(this, { fn, terms, rolls: rolls?.map(reviveRoll) ?? terms.map((term) => Roll.create(term)) });
  }

  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls", "result"];
  get _innerRolls() {
    return this.rolls;
  }
  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }
  get expression() {
    return `${this.fn}(${this.terms.join(", ")})`;
  }
  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }
  get total() {
    return this.result;
  }

  get result() {
    const fn = CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
    if (!fn) throw new Error(`The function "${this.fn}" is not registered in CONFIG.Dice.functions`);
    return this._evaluated ? fn(...this.rolls.map((roll) => roll.total)) : undefined;
  }
}

export class DiceTerm extends RollTerm {
  constructor({ number = 1, faces = 6, method, modifiers = [], results = [], options } = {}) {
    super({ options });
    Object.assign(this, { _number: reviveRoll(number), _faces: reviveRoll(faces), method, modifiers, results });
    this._evaluated = results.length > 0;
  }

  static MODIFIERS = {};
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results", "method"];

  get number() {
    return this._number instanceof Roll ? this._number.total : this._number;
  }
  set number(value) {
    this._number = value;
  }
  get faces() {
    return this._faces instanceof Roll ? this._faces.total : this._faces;
  }
  set faces(value) {
    this._faces = value;
  }
  get denomination() {
    return `d${this.faces}`;
  }
  get isDeterministic() {
    return false;
  }
  get _innerRolls() {
    return [this._number, this._faces].filter((part) => part instanceof Roll);
  }
  get dice() {
    return this._innerRolls.flatMap((roll) => roll.dice);
  }
  get values() {
    return this.results.filter((r) => r.active).map((r) => r.result);
  }

  get expression() {
    const show = (part) => (part instanceof Roll ? `(${part.formula})` : part);
    return `${show(this._number)}d${show(this._faces)}${this.modifiers.join("")}`;
  }

  get total() {
    if (!this._evaluated) return undefined;
    const sum = this.results.reduce((total, r) => total + (r.active ? (r.count ?? r.result) : 0), 0);
    return this.number < 0 ? -sum : sum;
  }

  alter(multiply = 1, add = 0) {
    if (this._evaluated) throw new Error("An evaluated DiceTerm cannot be altered");
    if (this.number !== undefined) this._number = Math.round(this.number * multiply) + add;
    else this._number = Roll.create(`(${this._number.formula}) * ${multiply} + ${add}`);
    return this;
  }

  /** Maximised and minimised dice ignore their modifiers. */
  _evaluateSync(options) {
    super._evaluateSync(options);
    while (this.results.length < Math.abs(this.number)) {
      this.results.push({ result: options.minimize ? Math.min(1, this.faces) : this.faces, active: true });
    }
    return this;
  }

  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    while (this.results.length < Math.abs(this.number)) await this.roll(options);
    await this._evaluateModifiers();
    return this;
  }

  async roll() {
    if (this.results.length >= 1000) throw new Error(`${this.formula} rolled too many dice`);
    const result = {
      result: (this.resolver && (await this.resolver.resolveResult(this))) ?? this.randomFace(),
      active: true,
    };
    this.results.push(result);
    return result;
  }

  randomFace() {
    const { queue, strict } = script.shared ?? script;
    if (!queue.length) {
      if (strict) throw new Error(`No scripted result left for a d${this.faces}`);
      return Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
    }
    const face = queue.shift();
    if (!face.between(1, this.faces)) throw new Error(`Scripted result ${face} does not fit a d${this.faces}`);
    return face;
  }

  /** Modifiers run left to right. Run-together names such as `xkh` split on the longest known name. */
  async _evaluateModifiers() {
    const table = this.constructor.MODIFIERS;
    const names = Object.keys(table)
      .sort((a, b) => b.length - a.length)
      .join("|");
    const pattern = new RegExp(`(${names})[^a-z]*`, "gi");
    const requested = this.modifiers.flatMap((modifier) => [...modifier.matchAll(pattern)]);
    this.modifiers = [];
    for (const [modifier, name] of requested) {
      const handler = table[name.toLowerCase()];
      if ((await (this[handler] ?? handler).call(this, modifier)) !== false) this.modifiers.push(modifier);
    }
  }

  static compareResult(result, comparison, target) {
    return comparison.includes(result === target ? "=" : result < target ? "<" : ">");
  }

  getResultLabel({ result }) {
    return String(result);
  }

  getResultCSS(r) {
    const states = { min: r.result === 1, max: r.result === this.faces, ...r };
    const flags = ["success", "failure", "rerolled", "exploded", "discarded", "min", "max"].filter(
      (flag) => states[flag],
    );
    return [this.constructor.name.toLowerCase(), `d${this.faces}`, ...flags];
  }

  getTooltipData() {
    const rolls = this.results.map((r) => ({
      result: this.getResultLabel(r),
      classes: this.getResultCSS(r).join(" "),
    }));
    return { formula: this.expression, total: this.total, faces: this.faces, flavor: this.flavor, rolls };
  }
}

/** Reads `name[limit][comparison][target]`. A lone number is the target. */
function readCondition(modifier, defaultTarget) {
  const [, first, comparison, second] = modifier.match(/^[a-z]+(\d*)([<>=]*)(\d*)/i);
  const target = Number((comparison ? second : first) || defaultTarget);
  return {
    limit: comparison && first ? Number(first) : Infinity,
    test: (r) => r.active && DiceTerm.compareResult(r.result, comparison || "=", target),
  };
}

const readAmount = (modifier) => Number(modifier.match(/\d+/)?.[0] ?? 1);

export class Die extends DiceTerm {
  static DENOMINATION = "d";

  static MODIFIERS = {
    r: "reroll",
    rr: "rerollRecursive",
    x: "explode",
    xo: "explodeOnce",
    k: "keep",
    kh: "keep",
    kl: "keep",
    d: "drop",
    dh: "drop",
    dl: "drop",
    min: "minimum",
    max: "maximum",
    cs: "countSuccess",
    cf: "countFailures",
  };

  /** Roll one more die for each matching result, marking the match with `marks`. */
  async _rollAgain({ limit, test }, recursive, marks) {
    const original = this.results.length;
    for (let i = 0; i < (recursive ? this.results.length : original) && limit > 0; i++) {
      if (!test(this.results[i])) continue;
      Object.assign(this.results[i], marks);
      limit--;
      await this.roll();
    }
  }

  reroll(modifier, { recursive = false } = {}) {
    return this._rollAgain(readCondition(modifier, 1), recursive, { rerolled: true, active: false });
  }

  explode(modifier, { recursive = true } = {}) {
    return this._rollAgain(readCondition(modifier, this.faces), recursive, { exploded: true });
  }

  rerollRecursive(modifier) {
    return this.reroll(modifier, { recursive: true });
  }
  explodeOnce(modifier) {
    return this.explode(modifier, { recursive: false });
  }

  _discard(count, highest) {
    const ranked = this.results
      .filter((r) => r.active)
      .sort((a, b) => (highest ? b.result - a.result : a.result - b.result));
    for (const r of ranked.slice(0, Math.max(count, 0))) Object.assign(r, { active: false, discarded: true });
  }

  keep(modifier) {
    this._discard(this.values.length - readAmount(modifier), /^kl/i.test(modifier));
  }
  drop(modifier) {
    this._discard(readAmount(modifier), /^dh/i.test(modifier));
  }

  _bound(test, count) {
    for (const r of this.results) if (test(r.result)) Object.assign(r, { count, rerolled: true });
  }
  minimum(modifier) {
    this._bound((result) => result < readAmount(modifier), readAmount(modifier));
  }
  maximum(modifier) {
    this._bound((result) => result > readAmount(modifier), readAmount(modifier));
  }

  _count({ test }, flag) {
    for (const r of this.results) Object.assign(r, { [flag]: test(r), count: Number(test(r)) });
  }
  countSuccess(modifier) {
    this._count(readCondition(modifier, this.faces), "success");
  }
  countFailures(modifier) {
    this._count(readCondition(modifier, 1), "failure");
  }
}

/** `{1d6, 1d8}kh`: each member's total is one result, which the modifiers keep, drop or count. */
export class PoolTerm extends RollTerm {
  constructor({ terms = [], modifiers = [], rolls, results = [], options } = {}) {
    super({ options });
    Object.assign(this, { terms, modifiers, results });
    this.rolls = rolls?.length ? rolls.map(reviveRoll) : terms.map((term) => Roll.create(term));
  }

  static SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls", "results"];
  get _innerRolls() {
    return this.rolls;
  }
  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }
  get expression() {
    return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
  }
  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }
  get values() {
    return this.results.filter((r) => r.active).map((r) => r.result);
  }
  get total() {
    return this._evaluated ? new Die({ results: this.results }).total : undefined;
  }

  #collect() {
    this.results = this.rolls.map((roll) => ({ result: roll.total, active: true }));
    const die = new Die({ results: this.results });
    for (const modifier of this.modifiers) {
      const name = modifier.match(/^([kd][hl]?|c[sf])/i)?.[0].toLowerCase();
      if (name) die[Die.MODIFIERS[name]](modifier);
    }
    return this;
  }

  _evaluateSync(options) {
    super._evaluateSync(options);
    return this.#collect();
  }
  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    return this.#collect();
  }
}
