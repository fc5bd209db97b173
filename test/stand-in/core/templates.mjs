// Handlebars: loading templates, the few core ones that packages refer to, and the core helpers.
import * as inputs from "./form-inputs.mjs";
import { INTERFACE_TEMPLATES } from "./interface-templates.mjs";
import { track } from "./pending.mjs";

const CORE_TEMPLATES = {
  ...INTERFACE_TEMPLATES,
  "templates/dice/roll.hbs": `<div class="dice-roll">
    {{#if flavor}}<div class="dice-flavor">{{flavor}}</div>{{/if}}
    <div class="dice-result"><div class="dice-formula">{{formula}}</div>{{{tooltip}}}<h4 class="dice-total">{{total}}</h4></div>
  </div>`,
  "templates/dice/tooltip.hbs": `<div class="dice-tooltip"><div class="wrapper">{{#each parts}}<section class="tooltip-part"><div class="dice">
    <header class="part-header flexrow">
      <span class="part-formula">{{formula}}</span>{{#if flavor}}<span class="part-flavor">{{flavor}}</span>{{/if}}
      <span class="part-total">{{total}}</span>
    </header>
    <ol class="dice-rolls">{{#each rolls}}<li class="roll {{classes}}">{{result}}</li>{{/each}}</ol>
  </div></section>{{/each}}</div></div>`,
  "templates/generic/form-footer.hbs": `<footer class="form-footer">{{#each buttons}}
    <button type="{{ifThen type type 'submit'}}" class="{{cssClass}}" {{#if name}}name="{{name}}"{{/if}}
      {{#if action}}data-action="{{action}}"{{/if}} {{disabled disabled}}>{{#if icon}}<i class="{{icon}}" inert></i> {{/if}}{{localize label}}</button>
  {{/each}}</footer>`,
  "templates/generic/tab-navigation.hbs": `<nav class="sheet-tabs tabs">{{#each tabs}}
    <a class="{{cssClass}}" data-action="tab" data-group="{{group}}" data-tab="{{id}}">{{localize label}}</a>
  {{/each}}</nav>`,
  "templates/sidebar/chat-message.hbs": `<li class="chat-message message" data-message-id="{{message._id}}">
    <header class="message-header">
      <h4 class="message-sender">{{alias}}</h4>
      <span class="message-metadata">{{#if canDelete}}<a class="message-delete"><i></i></a>{{/if}}</span>
      {{#if whisperTo}}<span class="whisper-to">To: {{whisperTo}}</span>{{/if}}
      {{#if message.flavor}}<span class="flavor-text">{{{message.flavor}}}</span>{{/if}}
    </header>
    <div class="message-content">{{{message.content}}}</div>
  </li>`,
};

/** Fetches a template once and registers it as a partial. */
export const getTemplate = track(async (path, id = path) => {
  if (!Handlebars.partials[id]) {
    const source = CORE_TEMPLATES[path] ?? (await game._readFile(path));
    Handlebars.registerPartial(id, Handlebars.compile(source, { preventIndent: true }));
  }
  return Handlebars.partials[id];
});

export function loadTemplates(paths) {
  const entries = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(entries.map(([id, path]) => Promise.all([getTemplate(path), getTemplate(path, id)])));
}

export const TEMPLATE_OPTIONS = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };

export const renderTemplate = async (path, data = {}) => (await getTemplate(path))(data, TEMPLATE_OPTIONS);

const markup = (html) => new Handlebars.SafeString(html);

export const helpers = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...args) => args.slice(0, -1).every(Boolean),
  or: (...args) => args.slice(0, -1).some(Boolean),
  ifThen: (test, yes, no) => (test ? yes : no),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...args) => markup(args.slice(0, -1).join("")),
  object: ({ hash }) => hash,
  numberInput: (value, { hash }) => markup(inputs.createNumberInput({ ...hash, classes: hash.class, value }).outerHTML),

  localize(key, { hash }) {
    if (key instanceof Handlebars.SafeString) key = key.toString();
    return Object.keys(hash).length ? game.i18n.format(key, hash) : game.i18n.localize(key);
  },

  numberFormat(value, { hash: { decimals = 0, sign } }) {
    return (sign && value >= 0 ? "+" : "") + Number(value).toFixed(decimals);
  },

  selectOptions(choices, { hash }) {
    const options = inputs.choicesToOptions(choices, hash);
    return markup(inputs.createSelectInput({ ...hash, options, value: hash.selected }).innerHTML);
  },

  formInput: (field, { hash }) => markup(field?.toInput(hash).outerHTML ?? ""),

  formGroup(field, { hash: { label, hint, units, stacked, hidden, rootId, classes, ...input } }) {
    const group = { label, hint, units, stacked, hidden, localize: input.localize, classes: classes?.split(" ") ?? [] };
    return markup(field?.toFormGroup(group, input).outerHTML ?? "");
  },
};

helpers.formField = helpers.formGroup;
