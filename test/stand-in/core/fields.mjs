// foundry.data.fields: how each value is defaulted, cleaned, validated, initialised, merged and changed by effects.
import { ACTIVE_EFFECT_MODES } from "./constants.mjs";
import * as inputs from "./form-inputs.mjs";
import { is14 } from "./release.mjs";
import { Color, deepClone, isDeletionKey, isPlainObject, mergeObject } from "./utils.mjs";

export class DataModelValidationError extends Error {}

export const isValidId = (id) => typeof id === "string" && /^[a-zA-Z0-9]{16}$/.test(id);

/** Put an initialised value on its holder. A function stands for a lazy getter. */
export function installValue(holder, name, value) {
  if (typeof value !== "function") holder[name] = value;
  else Object.defineProperty(holder, name, { get: value, set() {}, configurable: true });
}

/** Foundry 14 hands `_getField` its path back to front. */
const first = (path) => path.at(is14() ? -1 : 0);
const rest = (path) => (is14() ? path.slice(0, -1) : path.slice(1));

/** Apply an update object key by key, honouring the `-=key` and `==key` prefixes. */
function mergeKeys(current, changes, fieldFor) {
  for (const [key, value] of Object.entries(changes)) {
    if (isDeletionKey(key)) delete current[key.slice(2)];
    else if (key.startsWith("==")) current[key.slice(2)] = value;
    else if (value !== undefined) current[key] = (fieldFor(key) ?? UNTYPED)._merge(current[key], value, current);
  }
  return current;
}

/** Validate the members of a container, naming the member in any failure. */
function validateMember(field, holder, key, options) {
  try {
    field._assertValid(holder[key], options.source === holder ? options : { ...options, source: holder });
  } catch (error) {
    if (!options.fallback) throw new DataModelValidationError(`${key}: ${error.message}`, { cause: error });
    console.warn(`Invalid value reset at ${field.fieldPath || key}: ${error.message}`);
    holder[key] = field.getInitialValue(holder);
  }
}

export function parseJSON(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export class DataField {
  constructor(options = {}, { name, parent } = {}) {
    Object.assign(this, { name, parent, options });
    for (const [key, value] of Object.entries(this.constructor._defaults)) {
      this[key] = key in options ? options[key] : value;
    }
  }

  static hierarchical = false;
  static recursive = false;

  static get _defaults() {
    return {
      required: false,
      nullable: false,
      initial: undefined,
      readonly: false,
      gmOnly: false,
      label: "",
      hint: "",
      validationError: "is not a valid value",
    };
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filterJoin(".");
  }

  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required ? this._emptyValue() : undefined;
  }

  /** What a required field holds when it has no `initial`. */
  _emptyValue() {
    return this.nullable ? null : undefined;
  }

  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    return this._cleanType(this._cast(value), options);
  }

  _cast(value) {
    return value;
  }
  _cleanType(value) {
    return value;
  }

  /** Returns the failure, if there is one. */
  validate(value, options = {}) {
    try {
      this._assertValid(value, options);
    } catch (error) {
      return error;
    }
  }

  _assertValid(value, options) {
    if (value === undefined && this.required) throw new Error("may not be undefined");
    if (value === null && !this.nullable) throw new Error("may not be null");
    if (value === undefined || value === null || (value === "" && this.blank)) return;
    // A validator that answers true or false has the last word, also over the members of a container.
    const verdict = this.options.validate?.(value, options);
    const valid = typeof verdict === "boolean" ? verdict : this._validateType(value, options) !== false;
    if (!valid) throw new Error(this.validationError);
  }

  _validateType() {}

  _assertChoice(value) {
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    if (!choices) return;
    const allowed = Array.isArray(choices) ? choices.includes(value) : String(value) in choices;
    if (!allowed) throw new Error(`${value} is not a valid choice`);
  }

  initialize(value) {
    return value;
  }
  toObject(value) {
    return value;
  }
  _getField(path) {
    return path.length ? undefined : this;
  }

  /** The source value after an update. May mutate `current`, which is a copy. */
  _merge(current, change) {
    return change;
  }

  applyChange(value, model, change) {
    const type = is14() ? change.type : Object.keys(ACTIVE_EFFECT_MODES)[change.mode];
    return (this[`_applyChange${type?.titleCase()}`] ?? this._applyChangeCustom).call(
      this,
      value,
      this._castChangeDelta(change.value),
      model,
      change,
    );
  }

  _castChangeDelta(delta) {
    return this._cast(delta);
  }
  _applyChangeAdd(value, delta) {
    return value === undefined || value === null ? delta : value + delta;
  }
  _applyChangeSubtract() {}
  _applyChangeMultiply() {}
  _applyChangeOverride(value, delta) {
    return delta;
  }
  _applyChangeUpgrade() {}
  _applyChangeDowngrade() {}

  _applyChangeCustom(value, delta, model, change) {
    Hooks.call("applyActiveEffect", model, change, value, delta, {});
    return foundry.utils.getProperty(model, change.key);
  }

  toInput(config = {}) {
    const full = { name: this.fieldPath, ...config };
    return full.input ? full.input(this, full) : this._toInput(full);
  }

  _toInput() {
    throw new Error(`${this.constructor.name} has no form input`);
  }

  toFormGroup(group = {}, input = {}) {
    return inputs.createFormGroup({
      ...group,
      label: group.label ?? (this.label || this.fieldPath),
      hint: group.hint ?? this.hint,
      input: group.input ?? this.toInput(input),
    });
  }

  /** A select element, if the field or the caller lists choices. */
  _toSelect(config) {
    const choices = config.choices ?? this.choices;
    if (!config.options && !choices) return null;
    const options =
      config.options ?? inputs.choicesToOptions(typeof choices === "function" ? choices() : choices, config);
    return inputs.createSelectInput({ blank: this.blank || !this.required ? "" : undefined, ...config, options });
  }
}

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }
  _cast(value) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
  _applyChangeAdd(value, delta) {
    return value || delta;
  }
  _applyChangeMultiply(value, delta) {
    return value && delta;
  }
  _applyChangeUpgrade(value, delta) {
    return value || delta;
  }
  _applyChangeDowngrade(value, delta) {
    return value && delta;
  }
  _toInput(config) {
    return inputs.createCheckboxInput(config);
  }
}

export class NumberField extends DataField {
  constructor(options = {}, context) {
    super(options, context);
    if (this.choices) this.nullable = options.nullable ?? false;
  }

  static get _defaults() {
    return {
      ...super._defaults,
      nullable: true,
      min: undefined,
      max: undefined,
      step: undefined,
      integer: false,
      positive: false,
      choices: undefined,
    };
  }

  clean(value, options) {
    return super.clean(value === "" ? null : value, options);
  }
  _cast(value) {
    return Number(value);
  }

  _cleanType(value) {
    if (this.integer) value = Math.round(value);
    if (this.step) value = value.toNearest(this.step);
    return Math.clamp(value, this.min ?? -Infinity, this.max ?? Infinity);
  }

  _validateType(value) {
    if (!Number.isFinite(value)) throw new Error("must be a finite number");
    if (this.positive && value <= 0) throw new Error("must be positive");
    this._assertChoice(value);
  }

  _applyChangeSubtract(value, delta) {
    return value - delta;
  }
  _applyChangeMultiply(value, delta) {
    return value * delta;
  }
  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }
  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }

  _toInput(config) {
    const { min, max, step = this.integer ? 1 : undefined } = this;
    return (
      this._toSelect({ ...config, dataset: { ...config.dataset, dtype: "Number" } }) ??
      inputs.createNumberInput({ min, max, step, ...config })
    );
  }
}

export class StringField extends DataField {
  constructor(options = {}, context) {
    super(options, context);
    if (this.choices) Object.assign(this, { nullable: options.nullable ?? false, blank: options.blank ?? false });
  }

  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true, choices: undefined, textSearch: false };
  }

  _emptyValue() {
    return this.blank ? "" : super._emptyValue();
  }

  clean(value, options) {
    if (typeof value === "string" && this.trim) value = value.trim();
    if (value === "" && !this.blank) value = this.nullable ? null : undefined;
    return super.clean(value, options);
  }

  _cast(value) {
    return String(value);
  }

  _validateType(value) {
    if (value === "") throw new Error("may not be blank");
    this._assertChoice(value);
  }

  _toInput(config) {
    return this._toSelect(config) ?? inputs.createTextInput(config);
  }
}

export class ObjectField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
  _emptyValue() {
    return {};
  }

  _cast(value) {
    if (typeof value.toObject === "function") value = value.toObject();
    return isPlainObject(value) ? value : {};
  }

  initialize(value) {
    return deepClone(value);
  }
  toObject(value) {
    return deepClone(value);
  }

  _merge(current, change) {
    if (!isPlainObject(change)) return change;
    return mergeKeys(isPlainObject(current) ? current : {}, change, (key) => this._memberField(key));
  }

  _memberField() {}
}

const UNTYPED = new ObjectField();

export class TypedObjectField extends ObjectField {
  constructor(element, options, context) {
    super(options, context);
    this.element = element;
    element.parent = this;
  }

  static recursive = true;
  static get _defaults() {
    return { ...super._defaults, validateKey: undefined };
  }

  _memberField() {
    return this.element;
  }

  _cleanType(value, options) {
    for (const key of Object.keys(value)) {
      if (this.validateKey?.(key) === false) delete value[key];
      else if (!isDeletionKey(key)) value[key] = this.element.clean(value[key], options);
    }
    return value;
  }

  _validateType(value, options) {
    for (const key of Object.keys(value)) validateMember(this.element, value, key, options);
  }

  initialize(value, model, options) {
    if (!value) return value;
    const result = {};
    for (const key of Object.keys(value))
      installValue(result, key, this.element.initialize(value[key], model, options));
    return result;
  }

  toObject(value) {
    return value && Object.fromEntries(Object.entries(value).map(([key, v]) => [key, this.element.toObject(v)]));
  }

  migrateSource(source, value) {
    for (const member of Object.values(value ?? {})) if (member) this.element.migrateSource?.(source, member);
  }

  _getField(path) {
    return path.length ? this.element._getField(rest(path)) : this;
  }
}

export class SchemaField extends DataField {
  constructor(fields, options, context) {
    super(options, context);
    this.fields = {};
    for (const [name, field] of Object.entries(fields)) {
      if (!(field instanceof DataField)) throw new Error(`"${name}" is not a DataField`);
      this.fields[name] = Object.assign(field, { name, parent: this });
    }
  }

  static recursive = true;
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  [Symbol.iterator]() {
    return this.values().values();
  }
  keys() {
    return Object.keys(this.fields);
  }
  values() {
    return Object.values(this.fields);
  }
  entries() {
    return Object.entries(this.fields);
  }
  has(name) {
    return Object.hasOwn(this.fields, name);
  }
  get(name) {
    return this.has(name) ? this.fields[name] : undefined;
  }
  getField(path) {
    const parts = typeof path === "string" ? path.split(".") : [...path];
    return this._getField(is14() ? parts.reverse() : parts);
  }
  _getField(path) {
    return path.length ? this.get(first(path))?._getField(rest(path)) : this;
  }

  _emptyValue() {
    return this.clean({});
  }

  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    return initial && this.initial ? this.clean(initial) : initial;
  }

  _cast(value) {
    return UNTYPED._cast(value);
  }

  _cleanType(data, options = {}) {
    const inner = { ...options, source: options.source ?? data };
    for (const name in this.fields) {
      if (!options.partial || name in data) data[name] = this.fields[name].clean(data[name], inner);
    }
    for (const key of Object.keys(data)) if (!this.has(key)) delete data[key];
    return data;
  }

  _validateType(data, options) {
    const inner = { ...options, source: data };
    for (const name in this.fields) {
      if (!options.partial || name in data) validateMember(this.fields[name], data, name, inner);
    }
  }

  initialize(value, model, options) {
    if (!value) return value;
    const result = {};
    for (const name in this.fields)
      installValue(result, name, this.fields[name].initialize(value[name], model, options));
    return result;
  }

  toObject(value) {
    if (!value) return value;
    const result = {};
    for (const name in this.fields) result[name] = this.fields[name].toObject(value[name]);
    return result;
  }

  migrateSource(source, value) {
    if (!isPlainObject(value)) return;
    for (const name in this.fields) if (value[name]) this.fields[name].migrateSource?.(source, value[name]);
  }

  _merge(current, change) {
    return isPlainObject(change) ? mergeKeys(current ?? {}, change, (key) => this.get(key)) : change;
  }
}

export class ArrayField extends DataField {
  constructor(element, options, context) {
    super(options, context);
    this.element = element;
    if (element instanceof DataField) element.parent = this;
  }

  static recursive = true;
  static get _defaults() {
    return { ...super._defaults, required: true, min: 0, max: Infinity };
  }
  _emptyValue() {
    return [];
  }

  /** Forms submit arrays as objects with numeric keys. */
  _cast(value) {
    if (isPlainObject(value))
      return Object.keys(value)
        .filter(Number.isNumeric)
        .map((key) => value[key]);
    return Array.isArray(value) ? value : value instanceof Set ? [...value] : [value];
  }

  _cleanType(value, options) {
    return value.map((member) => this.element.clean(member, { ...options, partial: false }));
  }

  _validateType(value, options) {
    if (value.length < this.min || value.length > this.max) throw new Error("has the wrong number of members");
    for (const index of value.keys()) validateMember(this.element, value, index, { ...options, partial: false });
  }

  initialize(value, model, options) {
    return value?.map((member) => this.element.initialize(member, model, options)) ?? value;
  }
  toObject(value) {
    return value ? [...value].map((member) => this.element.toObject(member)) : value;
  }

  migrateSource(source, value) {
    if (Array.isArray(value)) for (const member of value) if (member) this.element.migrateSource?.(source, member);
  }

  _getField(path) {
    return path.length ? this.element._getField(rest(path)) : this;
  }

  _castChangeDelta(delta) {
    return [typeof delta === "string" ? parseJSON(delta) : delta].flat().map((v) => this.element._castChangeDelta(v));
  }

  _applyChangeAdd(value, delta) {
    return [...(value ?? []), ...delta];
  }
}

export class SetField extends ArrayField {
  _cleanType(value, options) {
    return [...new Set(super._cleanType(value, options))];
  }
  initialize(value, model, options) {
    return value && new Set(super.initialize(value, model, options));
  }
  _castChangeDelta(delta) {
    return new Set(super._castChangeDelta(delta));
  }
  _applyChangeAdd(value, delta) {
    return new Set(super._applyChangeAdd(value, delta));
  }

  _toInput(config) {
    return (
      this.element._toSelect({ ...config, blank: undefined, multiple: true }) ??
      inputs.createTextInput({ ...config, value: [...(config.value ?? [])].join(",") })
    );
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options, context) {
    super(model.defineSchema(), options, context);
    this.model = model;
  }

  _cleanType(data, options) {
    return this.model.cleanData(data, { ...options, source: data });
  }
  initialize(value, model, options) {
    return value && new this.model(value, { ...options, parent: model });
  }
  toObject(value) {
    return value?.toObject?.(false) ?? value;
  }
  migrateSource(source, value) {
    this.model.migrateDataSafe(value);
  }

  /** dnd5e's enchantments add models to lists, and expect to find models without a parent there. */
  _castChangeDelta(delta) {
    return delta instanceof this.model ? delta : new this.model(delta);
  }
}

/** The `system` field: its model depends on the document's type. */
export class TypeDataField extends ObjectField {
  constructor(document, options, context) {
    super(options, context);
    this.document = document;
  }

  static recursive = true;

  getModelForType(type) {
    return CONFIG[this.document.documentName].dataModels?.[type] ?? this.document._defaultTypeModel ?? null;
  }
  getInitialValue(data) {
    return this._cleanType({}, { source: data });
  }

  _cleanType(value, options) {
    return this.getModelForType(options.source?.type)?.cleanData(value, { ...options, source: value }) ?? value;
  }

  _validateType(value, options) {
    const model = this.getModelForType(options.source?.type);
    model?.schema._assertValid(value, options);
    if (!options.partial) model?.validateJoint(value);
  }

  initialize(value, model, options) {
    const cls = this.getModelForType(model._source.type);
    return cls ? new cls(value, { ...options, parent: model }) : deepClone(value);
  }

  toObject(value) {
    return value?.toObject?.(false) ?? deepClone(value);
  }
  migrateSource(source, value) {
    this.getModelForType(source.type)?.migrateDataSafe(value);
  }
}

/** A subclass that differs only in its default options. */
const withDefaults = (Base, defaults) =>
  class extends Base {
    static get _defaults() {
      return mergeObject(super._defaults, defaults);
    }
  };

export class AnyField extends withDefaults(DataField, { nullable: true }) {}
export class AlphaField extends withDefaults(NumberField, {
  required: true,
  nullable: false,
  initial: 1,
  min: 0,
  max: 1,
}) {}
export class AngleField extends withDefaults(NumberField, { required: true, nullable: false, initial: 0 }) {}
export class IntegerSortField extends withDefaults(NumberField, {
  required: true,
  nullable: false,
  integer: true,
  initial: 0,
}) {}
export class HTMLField extends withDefaults(StringField, { required: true }) {}
export class FilePathField extends withDefaults(StringField, {
  nullable: true,
  blank: false,
  initial: null,
  categories: [],
}) {}
export class DocumentFlagsField extends ObjectField {}
export class DocumentOwnershipField extends withDefaults(ObjectField, { initial: { default: 0 } }) {}

export class DocumentUUIDField extends withDefaults(StringField, {
  required: true,
  nullable: true,
  blank: false,
  initial: null,
  type: undefined,
  embedded: undefined,
}) {
  _validateType(value) {
    const [root] = value.split(".");
    if (root && root !== "Compendium" && !CONFIG[root]?.documentClass) throw new Error(`"${value}" is not a UUID`);
  }
}

export class ColorField extends withDefaults(StringField, { nullable: true, blank: false, initial: null }) {
  initialize(value) {
    return value && Color.from(value);
  }
  toObject(value) {
    return value && String(value);
  }
}

export class JSONField extends withDefaults(StringField, { blank: false }) {
  _cast(value) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }
  initialize(value) {
    return value && JSON.parse(value);
  }
  toObject(value) {
    return value && JSON.stringify(value);
  }
}

export class DocumentIdField extends withDefaults(StringField, {
  required: true,
  nullable: true,
  blank: false,
  readonly: true,
}) {
  _cast(value) {
    return value._id ?? String(value);
  }

  _validateType(value) {
    if (!isValidId(value)) throw new Error("must be a 16-character alphanumeric id");
  }
}

export class ForeignDocumentField extends withDefaults(DocumentIdField, { readonly: false, idOnly: false }) {
  constructor(model, options, context) {
    super(options, context);
    this.model = model;
  }

  initialize(value) {
    return this.idOnly ? value : () => game.collections.get(this.model.documentName)?.get(value) ?? null;
  }
  toObject(value) {
    return value?._id ?? value;
  }
}
