// Document sheets and the registry that picks one for a document.
import { ApplicationV2 } from "./application.mjs";
import { expandObject } from "./utils.mjs";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    viewPermission: "LIMITED",
    editPermission: "OWNER",
    form: {
      async handler(event, form, formData, { updateData, ...options } = {}) {
        if (!this.isEditable) return;
        await this._processSubmitData(event, form, this._prepareSubmitData(event, form, formData, updateData), options);
      },
    },
  };

  _initializeApplicationOptions(options) {
    const uniqueId = `${this.constructor.name}-${options.document.uuid?.replaceAll(".", "-")}`;
    return Object.assign(super._initializeApplicationOptions(options), { uniqueId });
  }

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isVisible() {
    return this.document.testUserPermission(game.user, this.options.viewPermission);
  }
  get isEditable() {
    return !this.document.pack && this.document.testUserPermission(game.user, this.options.editPermission);
  }

  _canRender() {
    if (!this.isVisible) throw new Error(`You do not have permission to view this ${this.document.documentName}`);
  }

  async _prepareContext(options) {
    const { document, isEditable: editable, id: rootId } = this;
    return {
      ...(await super._prepareContext(options)),
      document,
      editable,
      rootId,
      source: document._source,
      fields: document.schema.fields,
      user: game.user,
    };
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }
  async _onRender() {
    if (!this.isEditable) this._toggleDisabled(true);
  }
  _onClose() {
    delete this.document.apps[this.id];
  }

  _toggleDisabled(disabled) {
    for (const control of this.window.content.querySelectorAll("input, select, textarea, button"))
      control.disabled = disabled;
  }

  _processFormData(event, form, formData) {
    return expandObject(formData.object);
  }

  _prepareSubmitData(event, form, formData, updateData) {
    return foundry.utils.mergeObject(this._processFormData(event, form, formData), updateData);
  }

  async _processSubmitData(event, form, data, options) {
    await this.document.update(data, options);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor() {
    return this.document;
  }
  get token() {
    return this.document.token;
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  get actor() {
    return this.document.actor;
  }
  get item() {
    return this.document;
  }
}

export class DocumentSheetConfig extends DocumentSheetV2 {
  static #registered = [];

  static registerSheet({ documentName }, scope, cls, { types, makeDefault = false } = {}) {
    DocumentSheetConfig.#registered.push({
      id: `${scope}.${cls.name}`,
      documentName,
      cls,
      types,
      makeDefault,
      except: [],
    });
  }

  static unregisterSheet({ documentName }, scope, cls, { types } = {}) {
    const entry = DocumentSheetConfig.#registered.find((e) => e.documentName === documentName && e.cls === cls);
    if (entry && types) entry.except.push(...types);
    else if (entry) entry.types = [];
  }

  static sheetClassFor({ documentName, type, flags }) {
    const fits = DocumentSheetConfig.#registered.filter(
      (entry) =>
        entry.documentName === documentName && (entry.types?.includes(type) ?? true) && !entry.except.includes(type),
    );
    const wanted = flags.core?.sheetClass ?? game.settings.get("core", "sheetClasses")[documentName]?.[type];
    const chosen = fits.find(({ id }) => id === wanted);
    return (chosen ?? fits.findLast((entry) => entry.makeDefault) ?? fits.at(-1))?.cls ?? null;
  }
}
