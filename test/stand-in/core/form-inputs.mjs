// foundry.applications.fields and FormDataExtended: building form controls and reading them back.

function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (![undefined, null, false].includes(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

const text = (value, localize) => (localize ? game.i18n.localize(value) : value);

export function setInputAttributes(input, config) {
  for (const flag of ["required", "disabled", "readonly", "autofocus"]) input.toggleAttribute(flag, !!config[flag]);
  for (const key of ["id", "placeholder"]) if (config[key]) input.setAttribute(key, config[key]);
  for (const [key, value] of Object.entries(config.aria ?? {})) input.setAttribute(`aria-${key}`, value);
  if (config.classes) input.className = config.classes;
  Object.assign(input.dataset, config.dataset);
  return input;
}

const control = (tag, config, attributes, ...children) =>
  setInputAttributes(create(tag, { name: config.name, ...attributes }, ...children), config);

export const createCheckboxInput = (config) => control("input", config, { type: "checkbox", checked: !!config.value });
export const createTextInput = (config) => control("input", config, { type: "text", value: config.value ?? "" });
export const createTextareaInput = (config) => control("textarea", config, {}, config.value);

export function createNumberInput(config) {
  const { value, min, max, step = "any", type = "number" } = config;
  return control("input", config, { type, value, min, max, step });
}

export function choicesToOptions(choices, { valueAttr, labelAttr = "label" } = {}) {
  const isList = Array.isArray(choices);
  return Object.entries(choices ?? {}).map(([key, choice]) =>
    typeof choice === "object"
      ? { ...choice, value: choice[valueAttr ?? (isList ? "value" : "")] ?? key, label: choice[labelAttr] }
      : { value: isList ? choice : key, label: choice },
  );
}

export function createSelectInput(config) {
  const { value, blank, localize, sort, multiple } = config;
  const selected = (value instanceof Set ? [...value] : [value ?? []].flat()).map(String);
  const options = config.options.map((option) => ({ ...option, label: String(text(option.label, localize) ?? "") }));
  if (sort) options.sort((a, b) => a.label.localeCompare(b.label));
  if (typeof blank === "string" && !options.some((o) => o.value === ""))
    options.unshift({ value: "", label: text(blank, localize) });

  const select = control("select", config, { multiple });
  const groups = {};
  for (const { value: id, label, group, disabled, rule, selected: chosen } of options) {
    const holder = group
      ? (groups[group] ??= select.appendChild(create("optgroup", { label: text(group, localize) })))
      : select;
    holder.append(
      rule && id === undefined
        ? create("hr")
        : create("option", { value: String(id), disabled, selected: chosen || selected.includes(String(id)) }, label),
    );
  }
  return select;
}

export const createMultiSelectInput = (config) => createSelectInput({ ...config, multiple: true });

export function createFormGroup({ label, hint, input, units, classes = [], stacked, hidden, localize }) {
  const names = ["form-group", stacked && "stacked", ...classes].filterJoin(" ");
  return create(
    "div",
    { class: names, hidden },
    create("label", {}, text(label, localize), units && create("span", { class: "units" }, `(${text(units, true)})`)),
    create("div", { class: "form-fields" }, ...(input instanceof Element ? [input] : input)),
    hint && create("p", { class: "hint" }, text(hint, localize)),
  );
}

export const createFontAwesomeIcon = (glyph, { style = "solid" } = {}) =>
  create("i", { class: `fa-${style} fa-${glyph.replace(/^fa-/, "")}`, inert: true });

/** The base of form controls written as custom elements. */
export class AbstractFormInputElement extends HTMLElement {
  static formAssociated = true;
  _internals = this.attachInternals();

  get form() {
    return this.closest("form");
  }
  get name() {
    return this.getAttribute("name");
  }
  set name(value) {
    this.setAttribute("name", value);
  }
  get disabled() {
    return this.hasAttribute("disabled");
  }
  set disabled(value) {
    this.toggleAttribute("disabled", value);
  }
  get editable() {
    return !this.disabled && !this.hasAttribute("readonly");
  }
  get value() {
    return this._getValue();
  }

  set value(value) {
    this._setValue(value);
    for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true, cancelable: true }));
    this._refresh();
  }

  connectedCallback() {
    this.replaceChildren(...this._buildElements());
    this._refresh();
    this._activateListeners();
  }

  _getValue() {
    return this._value;
  }
  _setValue(value) {
    this._value = value;
  }
  _buildElements() {
    return [];
  }
  _refresh() {}
  _toggleDisabled() {}
  _activateListeners() {}
}

function readControl(input) {
  if (input.type === "checkbox")
    return input.hasAttribute("value") ? (input.checked ? input.value : null) : input.checked;
  if (input.multiple) return [...input.selectedOptions].map((option) => option.value);
  const type = input.dataset.dtype ?? (["number", "range"].includes(input.type) ? "Number" : null);
  if (type === "Number") return input.value === "" ? null : Number(input.value);
  return type === "Boolean" ? input.value === "true" : input.value;
}

export class FormDataExtended {
  object = {};

  constructor(form, { disabled = false } = {}) {
    const values = {};
    for (const input of form.querySelectorAll("[name]")) {
      const isControl = input.matches("input, select, textarea") || input instanceof AbstractFormInputElement;
      if (!isControl || (input.disabled && !disabled) || (input.type === "radio" && !input.checked)) continue;
      (values[input.name] ??= []).push(readControl(input));
    }
    for (const [name, list] of Object.entries(values)) this.object[name] = list.length > 1 ? list : list[0];
  }

  entries() {
    return Object.entries(this.object).values();
  }
  get(name) {
    return this.has(name) ? String(this.object[name] ?? "") : null;
  }
  has(name) {
    return name in this.object;
  }
  set(name, value) {
    this.object[name] = value;
  }
}
