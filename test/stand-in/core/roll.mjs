// Roll: a formula, its terms and its result.
import { applyMode, askedMode, fromRollMode, modeOptions } from "./chat.mjs";
import { parseFormula, totalOf } from "./dice-parser.mjs";
import { DiceTerm, NumericTerm, OperatorTerm, RollTerm } from "./dice-terms.mjs";
import { RollResolver } from "./roll-resolver.mjs";
import { renderTemplate } from "./templates.mjs";
import { deepClone, getProperty } from "./utils.mjs";

const diceIn = (term) => [...(term.dice ?? []), ...(term instanceof DiceTerm ? [term] : [])];

export class Roll {
  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A roll formula must be a string");
    Object.assign(this, { data, options, _evaluated: false, _total: undefined });
    this.terms = this.constructor.parse(formula, data);
    this.resetFormula();
  }

  static DICE_CONFIGURATION_SETTING = "diceConfiguration";
  static CHAT_TEMPLATE = "templates/dice/roll.hbs";
  static TOOLTIP_TEMPLATE = "templates/dice/tooltip.hbs";

  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0];
  }
  static create(formula, data, options) {
    return new this.defaultImplementation(formula, data, options);
  }
  static getFormula(terms) {
    return terms.map((term) => term.formula).join("");
  }
  static safeEval(expression) {
    return new Roll(String(expression)).evaluateSync().total;
  }

  static parse(formula, data = {}) {
    return formula ? parseFormula(this.replaceFormulaData(formula, data, { missing: "0" })) : [];
  }

  static replaceFormulaData(formula, data, { missing, warn = false } = {}) {
    return formula.replace(/@([\w.-]+)/g, (reference, path) => {
      const value = getProperty(data, path);
      if (value !== undefined && value !== null) return String(value).trim();
      if (warn) ui.notifications.warn(`The roll data has no value for ${reference}`);
      return String(missing ?? reference);
    });
  }

  static validate(formula) {
    try {
      new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }

  /** Drops operators left dangling at either end. */
  static simplifyTerms(terms) {
    const dangling = (term, i) =>
      term instanceof OperatorTerm && (i === terms.length - 1 || (!i && term.operator !== "-"));
    return terms.filter((term, i) => !dangling(term, i));
  }

  /** The dice among the terms that this user has chosen to enter by hand, or by another interactive method. */
  static identifyFulfillableTerms(terms) {
    const { methods, defaultMethod } = CONFIG.Dice.fulfillment;
    const chosen = game.settings.get("core", this.DICE_CONFIGURATION_SETTING);
    return terms.flatMap(diceIn).filter((term) => {
      const method = chosen[term.denomination] || chosen.default || defaultMethod;
      return methods[method]?.interactive && (method !== "manual" || game.user.hasPermission("MANUAL_ROLLS"));
    });
  }

  static fromTerms(terms, options = {}) {
    const states = new Set(terms.filter((term) => !(term instanceof OperatorTerm)).map((term) => term._evaluated));
    if (states.size > 1) throw new Error("Roll.fromTerms needs terms that are all evaluated or all unevaluated");
    const roll = new this(this.getFormula(terms), {}, options);
    roll.terms = this.simplifyTerms(terms);
    roll.resetFormula();
    if (states.has(true)) Object.assign(roll, { _evaluated: true, _total: roll._evaluateTotal() });
    return roll;
  }

  static fromData(data) {
    const cls = [...CONFIG.Dice.rolls, Roll].find((c) => c.name === (data.class ?? "Roll"));
    if (!cls) throw new Error(`The roll class ${data.class} is not registered in CONFIG.Dice.rolls`);
    const roll = new cls(data.formula, data.data, deepClone(data.options));
    roll.terms = data.terms.map((term) => RollTerm.fromData(term));
    if (data.evaluated ?? true) Object.assign(roll, { _evaluated: true, _total: data.total });
    return roll;
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get dice() {
    return this.terms.flatMap(diceIn);
  }
  get formula() {
    return this.constructor.getFormula(this.terms);
  }
  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }
  get result() {
    return this.terms.map((term) => term.total).join("");
  }
  get total() {
    return this._total;
  }

  resetFormula() {
    return (this._formula = this.formula);
  }
  clone() {
    return new this.constructor(this._formula, this.data, this.options);
  }
  roll(options) {
    return this.evaluate(options);
  }
  reroll(options) {
    return this.clone().evaluate(options);
  }

  alter(multiply, add, { multiplyNumeric = false } = {}) {
    for (const term of this.terms) {
      if (term instanceof DiceTerm) term.alter(multiply, add);
      else if (multiplyNumeric && term instanceof NumericTerm) term.number *= multiply;
    }
    this.resetFormula();
    return this;
  }

  _beginEvaluation() {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    return this.terms.filter((term) => !term._evaluated);
  }

  async evaluate(options = {}) {
    const terms = this._beginEvaluation();
    const interactive = options.allowInteractive !== false && !options.maximize && !options.minimize;
    const typed = interactive ? this.constructor.identifyFulfillableTerms(terms).filter((term) => !term.resolver) : [];
    const resolver = typed.length ? new RollResolver(this) : null;
    for (const term of typed)
      Object.defineProperty(Object.assign(term, { method: "manual" }), "resolver", { value: resolver });
    await resolver?.awaitFulfillment(typed);
    for (const term of terms) await term.evaluate(options);
    await resolver?.close();
    this._total = this._evaluateTotal();
    return this;
  }

  /** Without `strict`, terms that need randomness count as zero. */
  evaluateSync(options = {}) {
    for (const term of this._beginEvaluation()) {
      if (term.isDeterministic || options.maximize || options.minimize) term.evaluate(options);
      else if (options.strict !== false) throw new Error(`${this.formula} cannot be evaluated synchronously`);
    }
    this._total = this._evaluateTotal();
    return this;
  }

  _evaluateTotal() {
    return totalOf(this.terms);
  }

  getTooltip() {
    return renderTemplate(this.constructor.TOOLTIP_TEMPLATE, { parts: this.dice.map((d) => d.getTooltipData()) });
  }

  async render({ flavor, template = this.constructor.CHAT_TEMPLATE, isPrivate = false } = {}) {
    if (!this._evaluated) await this.evaluate();
    return renderTemplate(
      template,
      isPrivate
        ? { formula: "???", total: "?" }
        : {
            flavor: flavor ?? this.options.flavor,
            formula: this._formula,
            tooltip: await this.getTooltip(),
            total: Math.round(this.total * 100) / 100,
          },
    );
  }

  async toMessage(data = {}, { create = true, ...options } = {}) {
    const mode = askedMode(options) || fromRollMode();
    if (!this._evaluated) await this.evaluate({ allowInteractive: mode !== "blind" });
    const source = foundry.utils.mergeObject({ content: String(this.total), sound: CONFIG.sounds.dice }, data);
    const message = new ChatMessage.implementation({ ...source, rolls: [this] }).toObject();
    return create ? ChatMessage.create(message, modeOptions(mode)) : applyMode(message, mode);
  }

  toJSON() {
    return {
      class: this.constructor.name,
      options: this.options,
      dice: [],
      formula: this._formula,
      terms: this.terms.map((term) => term.toJSON()),
      total: this._total,
      evaluated: this._evaluated,
    };
  }
}
