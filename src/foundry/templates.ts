// The templates of cards and controls are bundled into the script, so that a hook can render them synchronously.
import cardTemplates from "virtual:templates";
import { MODULE_ID } from "./module";
import { ResultCache } from "./result-cache";

export type Template = (context?: object) => HTMLElement;

export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/applications/${name}.hbs`;

/** Registers each bundled template as the partial `house-rules-5e.<name>`. Handlebars compiles it on first use. */
export function registerTemplates(sources = cardTemplates): void {
  for (const [name, source] of Object.entries(sources))
    Handlebars.registerPartial(`${MODULE_ID}.${name}`, Handlebars.compile(source, { preventIndent: true }));
}

/** `name` is the template's path in `templates/`, without the extension. The template must have one root element. */
export function template(name: string): Template {
  return (context = {}) => {
    const render: Handlebars.TemplateDelegate = Handlebars.partials[`${MODULE_ID}.${name}`];
    const html = render(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
    return foundry.utils.parseHTML(html) as HTMLElement;
  };
}

/** Works like `template`, but caches the result by its JSON context. Use it for markup that is on many cards. */
export function repeatedTemplate(name: string): Template {
  const render = template(name);
  const cache = new ResultCache<HTMLElement>();
  return (context = {}) => cache.get(JSON.stringify(context), () => render(context)).cloneNode(true) as HTMLElement;
}
