// Document: identity, ownership, flags, data preparation and the CRUD entry points shared by every document type.
import { BASE_DOCUMENT_TYPE, DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "./constants.mjs";
import { DataModel, TypeDataModel, hide } from "./data-model.mjs";
import * as database from "./database.mjs";
import { EmbeddedCollection } from "./embedded.mjs";
import * as fields from "./fields.mjs";
import { ForcedDeletion, toPrefixes } from "./operators.mjs";
import { is14 } from "./release.mjs";
import { getProperty, mergeObject } from "./utils.mjs";

/** Fields that many document types share. */
export const common = {
  name: () => new fields.StringField({ required: true, blank: false }),
  owned: () => ({
    folder: new fields.ForeignDocumentField({ documentName: "Folder" }),
    sort: new fields.IntegerSortField(),
    ownership: new fields.DocumentOwnershipField(),
  }),
  typed: (cls, initial) => ({
    type: new fields.StringField({
      required: true,
      blank: false,
      initial,
      validate: (type) => cls.TYPES.includes(type),
      validationError: `is not a valid ${cls.documentName} type`,
    }),
    system: new fields.TypeDataField(cls),
  }),
};

function statsField() {
  const text = () => new fields.StringField({ required: true, nullable: true, blank: false });
  const time = () => new fields.NumberField({ required: true });
  return new fields.SchemaField({
    coreVersion: text(),
    systemId: text(),
    systemVersion: text(),
    createdTime: time(),
    modifiedTime: time(),
    lastModifiedBy: text(),
    compendiumSource: text(),
    duplicateSource: text(),
  });
}

export class Document extends DataModel {
  static metadata = { name: "Document", collection: "documents" };
  static LOCALIZATION_PREFIXES = ["DOCUMENT"];

  static defineSchema() {
    return { _id: new fields.DocumentIdField(), flags: new fields.DocumentFlagsField(), _stats: statsField() };
  }

  static get documentName() {
    return this.metadata.name;
  }
  static get collectionName() {
    return this.metadata.collection;
  }
  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }
  static get hierarchy() {
    return Object.fromEntries(this.schema.entries().filter(([, f]) => f.constructor.hierarchical));
  }

  static get TYPES() {
    const declared = (pkg) => Object.keys(pkg.documentTypes?.[this.documentName] ?? {});
    const fromModules = game.modules.map((module) => declared(module).map((type) => `${module.id}.${type}`)).flat();
    return [BASE_DOCUMENT_TYPE, ...(this.metadata.coreTypes ?? []), ...declared(game.system), ...fromModules];
  }

  /** Embedded collections come last, so their members can read the rest of the parent. */
  static *_initializationOrder() {
    yield* this.schema
      .entries()
      .partition(([, field]) => field.constructor.hierarchical)
      .flat();
  }

  _configure({ pack = null } = {}) {
    const collections = {};
    for (const [name, field] of Object.entries(this.constructor.hierarchy)) {
      collections[name] = new EmbeddedCollection(name, this, field.element.documentName);
    }
    hide(this, { pack: this.parent?.pack ?? pack, collections, apps: {}, _sheet: null, _initializing: false });
  }

  /** A child that is initialised as part of its parent is prepared once, by the parent. */
  _initialize() {
    this._initializing = true;
    super._initialize();
    this._initializing = false;
    if (!this.parent?._initializing) this._safePrepareData();
  }

  _safePrepareData() {
    try {
      this.prepareData();
    } catch (error) {
      Hooks.onError(`Preparing ${this.uuid}`, error, { log: "error" });
    }
  }

  get _typeModel() {
    return this.system instanceof TypeDataModel ? this.system : null;
  }

  prepareData() {
    this._typeModel?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this._typeModel?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData() {}
  prepareDerivedData() {}

  prepareEmbeddedDocuments() {
    for (const collection of Object.values(this.collections)) collection.forEach((child) => child._safePrepareData());
  }

  // Identity

  get id() {
    return this._id;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get collectionName() {
    return this.constructor.collectionName;
  }
  get isEmbedded() {
    return !!this.parent?.collections?.[this.collectionName];
  }
  get inCompendium() {
    return !!this.pack;
  }
  get compendium() {
    return game.packs.get(this.pack);
  }
  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  get collection() {
    return (
      this.parent?.collections?.[this.collectionName] ?? this.compendium ?? game.collections.get(this.documentName)
    );
  }

  /** Inside a parent that has no id, it leads nowhere. */
  get uuid() {
    const prefix = this.parent ? String(this.parent.uuid) : this.pack && `Compendium.${this.pack}`;
    return this._source._id && [prefix, this.documentName, this._source._id].filterJoin(".");
  }

  getRelativeUUID(relative) {
    if (this.parent && this.parent === relative.parent) return `.${this.id}`;
    return this.uuid.startsWith(`${relative.uuid}.`) ? this.uuid.slice(relative.uuid.length) : this.uuid;
  }

  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  toAnchor({ attrs, dataset, classes = [], name = this.name, icon } = {}) {
    const data = { link: "", uuid: this.uuid, id: this.id, type: this.documentName, ...dataset };
    return CONFIG.ux.TextEditor.createAnchor({
      attrs,
      dataset: data,
      classes: ["content-link", ...classes],
      name,
      icon,
    });
  }

  clone(data = {}, { save = false, keepId = false, addSource = false, ...context } = {}) {
    const source = mergeObject(this.toObject(), toPrefixes(data), { performDeletions: true });
    if (!keepId) delete source._id;
    if (addSource) source._stats.duplicateSource = this.uuid;
    context = { parent: this.parent, pack: this.pack, ...context };
    if (save) return this.constructor.create(source, { keepId, ...context });
    return new this.constructor(source, { strict: false, ...context });
  }

  // Ownership

  getUserLevel(user = game.user) {
    if (this.pack) return LEVELS.OBSERVER;
    if (this.parent) return this.parent.getUserLevel(user);
    return this.ownership?.[user.id] ?? this.ownership?.default ?? LEVELS.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    const wanted = LEVELS[permission] ?? permission;
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user, action, data = {}) {
    if (user.isGM) return true;
    const rule = this.constructor.metadata.permissions?.[action];
    if (typeof rule === "function") return rule(user, this, data);
    if (rule && !this.isEmbedded) return user.can(rule);
    if (action === "create" && !this.parent) return false;
    return this.testUserPermission(user, "OWNER");
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get limited() {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get permission() {
    return game.user.isGM ? LEVELS.OWNER : this.getUserLevel(game.user);
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  // Flags

  getFlag(scope, key) {
    return getProperty(this.flags[checkScope(scope)], key);
  }
  async setFlag(scope, key, value) {
    return this.update({ flags: { [checkScope(scope)]: { [key]: value } } });
  }
  async unsetFlag(scope, key) {
    const path = `flags.${checkScope(scope)}.${key}`;
    return this.update(is14() ? { [path]: new ForcedDeletion() } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  // Create, update, delete

  static async createDocuments(data = [], options = {}) {
    return database.create(this.implementation, data, options);
  }
  static async updateDocuments(updates = [], options = {}) {
    return database.update(this.implementation, updates, options);
  }
  static async deleteDocuments(ids = [], options = {}) {
    return database.remove(this.implementation, ids, options);
  }

  static async create(data, options) {
    const created = await this.implementation.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  async update(data = {}, options = {}) {
    const context = { ...options, parent: this.parent, pack: this.pack };
    return (await this.constructor.updateDocuments([{ ...data, _id: this.id }], context))[0];
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack }))[0];
  }

  getEmbeddedCollection(name) {
    const collection = this.collections[name] ?? Object.values(this.collections).find((c) => c.documentName === name);
    if (!collection) throw new Error(`${name} is not embedded in ${this.documentName}`);
    return collection;
  }

  getEmbeddedDocument(name, id, options) {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  async createEmbeddedDocuments(name, data, options) {
    return this.getEmbeddedCollection(name).documentClass.createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(name, updates, options) {
    return this.getEmbeddedCollection(name).documentClass.updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(name, ids, options) {
    return this.getEmbeddedCollection(name).documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  // Lifecycle methods, for subclasses to extend

  async _preCreate(data, options, user) {
    return this._typeModel?._preCreate(data, options, user);
  }
  async _preUpdate(changes, options, user) {
    return this._typeModel?._preUpdate(changes, options, user);
  }
  async _preDelete(options, user) {
    return this._typeModel?._preDelete(options, user);
  }
  _onCreate(data, options, userId) {
    this._typeModel?._onCreate(data, options, userId);
  }

  _onUpdate(changes, options, userId) {
    this._typeModel?._onUpdate(changes, options, userId);
    if (options.render) this.render();
  }

  _onDelete(options, userId) {
    this._typeModel?._onDelete(options, userId);
    for (const app of Object.values(this.apps)) app.close();
  }

  static async _preCreateOperation() {}
  static async _preUpdateOperation() {}
  static async _preDeleteOperation() {}
  static async _onCreateOperation() {}
  static async _onUpdateOperation() {}
  static async _onDeleteOperation() {}

  _preCreateDescendantDocuments() {}
  _preUpdateDescendantDocuments() {}
  _preDeleteDescendantDocuments() {}
  _onCreateDescendantDocuments(parent, collection, documents, data, options) {
    if (options.render) this.render();
  }
  _onUpdateDescendantDocuments(parent, collection, documents, changes, options) {
    if (options.render) this.render();
  }
  _onDeleteDescendantDocuments(parent, collection, documents, ids, options) {
    if (options.render) this.render();
  }

  /** Runs once stored data has changed at or below this document, before any `_on…` method. */
  _afterCommit() {}

  // Sheets

  get sheet() {
    const cls = foundry.applications.apps.DocumentSheetConfig.sheetClassFor(this);
    return (this._sheet ??= cls && new cls({ document: this }));
  }

  render(force = false, context = {}) {
    for (const app of Object.values(this.apps)) app.render({ force, ...context });
  }
}

function checkScope(scope) {
  const known = ["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active;
  if (!known) throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  return scope;
}
