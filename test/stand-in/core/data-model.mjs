// DataModel: a validated `_source` plus the live properties initialised from it.
import { DataModelValidationError, SchemaField, installValue } from "./fields.mjs";
import { toPrefixes } from "./operators.mjs";
import { deepClone, expandObject, isEmpty, isPlainObject, mergeObject, objectsEqual } from "./utils.mjs";

const schemas = new WeakMap();

export const hide = (object, values) =>
  Object.entries(values).forEach(([key, value]) => {
    Object.defineProperty(object, key, { value, writable: true, configurable: true });
  });

/** The update that turns `before` into `after`, with `-=` keys for whatever was removed and `==` keys where `asked` has them. */
function changesBetween(before, after, asked) {
  const diff = {};
  for (const key of Object.keys({ ...before, ...after })) {
    if (after[key] === undefined) {
      if (before[key] !== undefined) diff[`-=${key}`] = null;
    } else if (isPlainObject(asked?.[`==${key}`])) {
      if (!objectsEqual(before[key], after[key])) diff[`==${key}`] = deepClone(after[key]);
    } else if (isPlainObject(before[key]) && isPlainObject(after[key])) {
      const inner = changesBetween(before[key], after[key], asked?.[key]);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(before[key], after[key])) diff[key] = deepClone(after[key]);
  }
  return diff;
}

/** Make `target` equal `next` while keeping the identity of nested objects, which child models share. */
export function overwriteSource(target, next) {
  for (const key of Object.keys(target)) if (!(key in next)) delete target[key];
  for (const [key, value] of Object.entries(next)) {
    if (isPlainObject(value) && isPlainObject(target[key])) overwriteSource(target[key], value);
    else target[key] = value;
  }
}

export class DataModel {
  /** `checked` marks data that a parent model has already migrated and cleaned. */
  constructor(data = {}, { parent = null, strict = true, ...options } = {}) {
    hide(this, { parent });
    hide(this, { _source: this._initializeSource(data, { strict, ...options }) });
    this._configure(options);
    if (!options.checked) this.validate({ strict, fallback: options.fallback ?? !strict });
    this._initialize();
  }

  static LOCALIZATION_PREFIXES = [];

  static defineSchema() {
    throw new Error(`${this.name} must define a schema`);
  }

  static get schema() {
    if (!schemas.has(this)) {
      const name = this.prototype instanceof TypeDataModel ? "system" : undefined;
      schemas.set(this, new SchemaField(this.defineSchema(), {}, { name }));
    }
    return schemas.get(this);
  }

  get schema() {
    return this.constructor.schema;
  }

  static cleanData(source = {}, options = {}) {
    return this.schema.clean(source, options);
  }
  static shimData(data) {
    return data;
  }
  static validateJoint() {}
  static fromSource(source, options) {
    return new this(source, { strict: false, ...options });
  }
  static fromJSON(json) {
    return this.fromSource(JSON.parse(json));
  }
  static *_initializationOrder() {
    yield* this.schema.entries();
  }

  static migrateData(source) {
    this.schema.migrateSource(source, source);
    return source;
  }

  static migrateDataSafe(source) {
    try {
      this.migrateData(source);
    } catch (error) {
      Hooks.onError(`${this.name}.migrateData`, error, { log: "warn" });
    }
    return source;
  }

  _initializeSource(data, { checked } = {}) {
    if (data instanceof DataModel) data = data.toObject();
    if (!isPlainObject(data)) throw new Error(`${this.constructor.name} must be built from a plain object`);
    if (checked) return data;
    const cls = this.constructor;
    return cls.shimData(cls.cleanData(cls.migrateDataSafe(data)));
  }

  _configure() {}

  _initialize() {
    for (const [name, field] of this.constructor._initializationOrder()) {
      installValue(this, name, field.initialize(this._source[name], this, { checked: true }));
    }
  }

  reset() {
    this._initialize();
  }

  clone(data = {}, context = {}) {
    const source = mergeObject(this.toObject(), toPrefixes(data), { insertKeys: false, performDeletions: true });
    return new this.constructor(source, { parent: this.parent, ...context });
  }

  validate({ changes, fallback = false, strict = true } = {}) {
    try {
      this.schema._assertValid(changes ?? this._source, { fallback, partial: !!changes });
      if (!changes) this.constructor.validateJoint(this._source);
      return true;
    } catch (cause) {
      const error = new DataModelValidationError(`${this.constructor.name} is invalid: ${cause.message}`, { cause });
      if (strict) throw error;
      console.warn(error.message);
      return false;
    }
  }

  /** Apply changes locally and return only what really changed. */
  updateSource(changes = {}, { dryRun = false, recursive = true, fallback = false } = {}) {
    changes = expandObject(toPrefixes(changes));
    const touched = Object.keys(changes)
      .map((key) => key.replace(/^[-=]=/, ""))
      .filter((key) => this.schema.has(key));
    const keys = this.schema.keys().filter((key) => key === "type" || touched.includes(key));
    const pick = (source) => Object.fromEntries(keys.map((key) => [key, source[key]]));

    const before = pick(this._source);
    const merged = recursive ? this.schema._merge(deepClone(before), changes) : { ...deepClone(before), ...changes };
    const after = pick(merged);
    for (const key of keys)
      after[key] = this.schema.get(key).clean(after[key], { source: { ...this._source, ...after } });
    this.validate({ changes: after, fallback });
    this.constructor.validateJoint({ ...this._source, ...after });

    const diff = changesBetween(before, after, changes);
    if (dryRun || isEmpty(diff)) return diff;
    overwriteSource(this._source, { ...this._source, ...after });
    this._initialize();
    return diff;
  }

  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }
  toJSON() {
    return this.toObject(true);
  }
}

/** The model behind a document's `system` field. */
export class TypeDataModel extends DataModel {
  _configure() {
    const { documentName, _source: { type } = {} } = this.parent ?? {};
    const providers = [game.system, ...game.modules];
    const modelProvider = type?.includes(".")
      ? providers.find((p) => p.id === type.split(".")[0])
      : game.system.documentTypes[documentName]?.[type] && game.system;
    hide(this, { modelProvider: modelProvider ?? null });
  }

  prepareBaseData() {}
  prepareDerivedData() {}
  async toEmbed() {
    return null;
  }
  async _preCreate() {}
  async _preUpdate() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
}
