// Documents that live inside another document, and the field that holds them.
import { ArrayField } from "./fields.mjs";
import { Collection, randomID } from "./utils.mjs";

export class EmbeddedCollection extends Collection {
  constructor(name, model, documentName) {
    super();
    Object.assign(this, { name, model, documentName });
  }

  invalidDocumentIds = new Set();

  get documentClass() {
    return getDocumentClass(this.documentName);
  }
  get _source() {
    return this.model._source[this.name];
  }

  get documentsByType() {
    const groups = Object.fromEntries(this.documentClass.TYPES.map((type) => [type, []]));
    for (const document of this) groups[document._source.type]?.push(document);
    return groups;
  }

  /** Match the parent's source array, keeping the instances that already exist. */
  initialize() {
    const existing = new Map(this.entries());
    this.clear();
    for (const [index, data] of this._source.entries()) {
      data._id ??= randomID();
      let document = existing.get(data._id);
      if (document) {
        document._source = data;
        document._initialize();
      } else document = new this.documentClass(data, { parent: this.model, strict: false });
      this._source[index] = document._source;
      this.set(data._id, document);
    }
  }

  _insert(document) {
    this._source.push(document._source);
    this.set(document.id, document);
  }

  _remove(id) {
    this._source.findSplice((data) => data._id === id);
    this.delete(id);
  }

  toObject(source = true) {
    return this.map((document) => document.toObject(source));
  }
}

/** Members migrate, clean and validate themselves when their documents are built. */
export class EmbeddedCollectionField extends ArrayField {
  static hierarchical = true;

  get model() {
    return this.element.implementation;
  }

  _cast(value) {
    return super._cast(value instanceof Collection ? value.contents : value);
  }
  _cleanType(value) {
    return value.map((member) => member.toObject?.() ?? member);
  }
  _validateType() {}
  migrateSource() {}
  _getField(path) {
    return path.length ? undefined : this;
  }
  toObject(value) {
    return value.toObject(false);
  }

  initialize(value, model) {
    const collection = (model[this.name] = model.collections[this.name]);
    collection.initialize();
    return collection;
  }

  /** An update to the parent changes members by id and appends the rest. */
  _merge(current = [], changes) {
    for (const change of this._cleanType(this._cast(changes))) {
      const member = change._id && current.find((data) => data._id === change._id);
      if (member) this.model.cleanData(this.model.schema._merge(member, change));
      else current.push({ ...change, _id: change._id ?? randomID() });
    }
    return current;
  }
}
