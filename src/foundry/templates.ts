// The templates of cards and controls are part of the script, so that a hook can draw them without waiting.
import { MODULE_ID } from "./module";
import sources from "virtual:templates";

/** Renders a template, which must have one root element. */
export type Template = (context?: object) => HTMLElement;

const MAX_CACHED = 100;

/** The path from which Foundry fetches a window's template. `name` is its path in `templates/applications`. */
export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/applications/${name}.hbs`;

/** Registers each bundled template as the partial `house-rules-5e.<name>`. Handlebars compiles it when it is first used. */
export function registerTemplates(): void {
  for (const [name, source] of Object.entries(sources))
    Handlebars.registerPartial(`${MODULE_ID}.${name}`, Handlebars.compile(source, { preventIndent: true }));
}

/** `name` is the template's path in `templates/`, without the extension. */
export function template(name: string): Template {
  return (context = {}) => {
    const render: Handlebars.TemplateDelegate = Handlebars.partials[`${MODULE_ID}.${name}`];
    const html = render(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
    return foundry.utils.parseHTML(html) as HTMLElement;
  };
}

/** Like `template`, for notes and buttons that go on many cards: it copies what it has rendered. The context must be JSON. */
export function repeatedTemplate(name: string): Template {
  const render = template(name);
  const cache = new Map<string, HTMLElement>();
  return (context = {}) => {
    const key = JSON.stringify(context);
    if (cache.size >= MAX_CACHED) cache.clear();
    const element = cache.get(key) ?? render(context);
    cache.set(key, element);
    return element.cloneNode(true) as HTMLElement;
  };
}
