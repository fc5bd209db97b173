// Shorthands for schemas, and the system's own field types.
import { mapValues } from "../helpers.mjs";

export const { fields } = foundry.data;

export const text = (initial = "") => new fields.StringField({ required: true, initial });
export const flag = (initial = false) => new fields.BooleanField({ initial });
export const number = (initial = 0, options) =>
  new fields.NumberField({ required: true, nullable: initial === null, initial, ...options });
export const count = (initial = 0) => number(initial, { integer: true, min: 0 });
export const texts = () => new fields.SetField(new fields.StringField());
export const object = (schema, options) => new fields.SchemaField(schema, options);
export const list = (schema) => new fields.ArrayField(object(schema));
export const forEachOf = (table, field) => object(mapValues(table, field));

class FormulaField extends fields.StringField {
  _applyChangeAdd(value, delta) {
    return value ? `${value} + ${delta.replace(/^\+/, "")}` : delta;
  }
  _applyChangeMultiply(value, delta) {
    return value && `(${value}) * ${delta}`;
  }
}

export const formula = () => new FormulaField({ required: true, initial: "" });

/** Counts a source of advantage (1) or disadvantage (-1) on a `roll` object. Any of each cancels. */
export function addSource(roll, direction) {
  (roll.sources ??= new Set([roll.mode])).add(direction);
  return (roll.mode = roll.sources.has(1) - roll.sources.has(-1));
}

class AdvantageModeField extends fields.NumberField {
  _applyChangeAdd(value, delta, model, { key }) {
    return addSource(foundry.utils.getProperty(model, key.replace(/\.mode$/, "")), Math.sign(delta));
  }
}

export const rollMode = (more) => object({ mode: new AdvantageModeField({ required: true, initial: 0 }), ...more });

export const uses = () =>
  object({
    max: formula(),
    spent: count(),
    autoDestroy: flag(),
    recovery: list({ period: text("lr"), type: text("recoverAll") }),
  });
export const activation = (type) =>
  object({ type: text(type), value: number(null), condition: text(), override: flag() });
export const range = () =>
  object({
    value: number(null),
    long: number(null),
    reach: new fields.NumberField(),
    units: text("ft"),
    override: flag(),
  });

export class DamageData extends foundry.abstract.DataModel {
  static defineSchema() {
    return {
      number: number(null),
      denomination: number(null),
      bonus: formula(),
      types: texts(),
      custom: object({ enabled: flag(), formula: formula() }),
      scaling: object({ mode: text(), number: number(1) }),
    };
  }

  get formula() {
    return this.scaledFormula(0);
  }

  scaledFormula(steps, denomination = this.denomination) {
    if (this.custom.enabled) return this.custom.formula;
    const dice = this.number + (this.scaling.mode === "whole" ? steps * this.scaling.number : 0);
    return [denomination && `${dice || 1}d${denomination}`, this.bonus].filterJoin(" + ");
  }
}

export const damage = () => new fields.EmbeddedDataField(DamageData);

class ActivityCollection extends foundry.utils.Collection {
  getByType(type) {
    return this.filter((activity) => activity.type === type);
  }
}

/** Stored by id; prepared as a collection in which each has the class of its type. */
export class ActivitiesField extends fields.ObjectField {
  static #classOf = ({ type }) =>
    (CONFIG.DND5E.activityTypes[type] ?? CONFIG.DND5E.activityTypes.utility).documentClass;

  _cleanType(value, options) {
    if (options?.partial) return value;
    return mapValues(value, (data, _id) => ActivitiesField.#classOf(data).cleanData({ ...data, _id }));
  }

  initialize(value, parent, options) {
    const build = (data) => new (ActivitiesField.#classOf(data))(data, { ...options, parent });
    return new ActivityCollection(Object.entries(mapValues(value, build)));
  }

  toObject(value) {
    return Object.fromEntries(value.map((activity) => [activity.id, activity.toObject(false)]));
  }
}
