// Templates are loaded at start-up, so that a hook can add to a card or a sheet before it is shown.
import { MODULE_ID } from "./module";

/** Draws a template, which must have one root element. */
export type Template = (context?: object) => HTMLElement;

const MAX_KEPT = 100;
const MAX_KEPT_LENGTH = 2000;

const compiled = new Map<string, Handlebars.TemplateDelegate | null>();
const parsed = new Map<string, HTMLElement>();
let loading: Promise<unknown> | null = null;

export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

/** The same few notes and buttons go on card after card, and copying one is quicker than parsing it. */
function elementOf(html: string): HTMLElement {
  if (html.length > MAX_KEPT_LENGTH) return foundry.utils.parseHTML(html) as HTMLElement;
  if (parsed.size >= MAX_KEPT) parsed.clear();
  const element = parsed.get(html) ?? (foundry.utils.parseHTML(html) as HTMLElement);
  parsed.set(html, element);
  return element.cloneNode(true) as HTMLElement;
}

/** Call at the top level of a file. `name` is the path inside `templates/`, without the extension. */
export function template(name: string): Template {
  compiled.set(name, null);
  return (context = {}) => {
    const draw = compiled.get(name);
    if (!draw) throw new Error(`The template ${name} has not been loaded`);
    const html = draw(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
    return elementOf(html);
  };
}

export function loadTemplates(): void {
  const load = async (name: string): Promise<void> => {
    compiled.set(name, await foundry.applications.handlebars.getTemplate(templatePath(name)));
  };
  loading = Promise.allSettled([...compiled.keys()].map(load)).then(() => (loading = null));
}

/** Runs `draw` at once, or as soon as the templates have arrived. */
export function whenTemplatesLoaded(draw: () => void): void {
  if (loading) void loading.then(draw);
  else draw();
}
