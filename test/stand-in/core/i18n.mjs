// game.i18n. Foundry's own strings are not available, so most core keys come back unchanged.
import { expandObject, getProperty, mergeObject } from "./utils.mjs";

export class Localization {
  lang = "en";
  translations = {};
  _fallback = {};

  _add(strings) {
    mergeObject(this.translations, expandObject(strings));
  }

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }
  localize(key) {
    return typeof key === "string" && this.has(key) ? getProperty(this.translations, key) : key;
  }
  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (match, name) => data[name]);
  }
  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
  sortObjects(objects, key) {
    return objects.sort((a, b) => getProperty(a, key).localeCompare(getProperty(b, key), this.lang));
  }

  static localizeDataModel(model, { prefixes = model.LOCALIZATION_PREFIXES, prefixPath } = {}) {
    this.localizeSchema(model.schema, prefixes, { prefixPath });
  }

  /** Copies labels and hints from each `<prefix>.FIELDS` onto the fields. Later prefixes win. */
  static localizeSchema(schema, prefixes = [], { prefixPath = "" } = {}) {
    const label = (field, strings) => {
      if (!strings) return;
      for (const key of ["label", "hint"]) if (typeof strings[key] === "string") field[key] = strings[key];
      for (const [name, inner] of Object.entries(field.fields ?? {})) label(inner, strings[name]);
      if (field.element?.fields) label(field.element, strings.element ?? strings);
    };
    for (const prefix of prefixes) {
      label(schema, getProperty(game.i18n.translations, `${prefix}.FIELDS.${prefixPath}`.replace(/\.$/, "")));
    }
  }
}
