// Templates are loaded at start-up, so that a hook can add to a card or a sheet before it is shown.
import { MODULE_ID } from "./module";

/** Draws a template, which must have one root element. */
export type Template = (context?: object) => HTMLElement;

const MAX_KEPT = 100;

const compiled = new Map<string, Handlebars.TemplateDelegate | null>();
let loading: Promise<unknown> | null = null;

export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

/** Call at the top level of a file. `name` is the path inside `templates/`, without the extension. */
export function template(name: string): Template {
  compiled.set(name, null);
  return (context = {}) => {
    const draw = compiled.get(name);
    if (!draw) throw new Error(`The template ${name} has not been loaded`);
    const html = draw(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
    return foundry.utils.parseHTML(html) as HTMLElement;
  };
}

/** For the notes and buttons that go on card after card: copying one is quicker than drawing it. Its context is JSON. */
export function repeatedTemplate(name: string): Template {
  const [draw, kept] = [template(name), new Map<string, HTMLElement>()];
  return (context = {}) => {
    const key = JSON.stringify(context);
    if (kept.size >= MAX_KEPT) kept.clear();
    const element = kept.get(key) ?? draw(context);
    kept.set(key, element);
    return element.cloneNode(true) as HTMLElement;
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
