// The build plugin that merges the strings, the styles and the templates, so that a browser fetches few files.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transform } from "lightningcss";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const WINDOW_STRINGS = "virtual:window-strings";

/** Each file under a folder as `[path, text]`, in the order of the paths. */
function filesIn(folder, extension) {
  return readdirSync(`${ROOT}/${folder}`, { recursive: true })
    .filter((path) => path.endsWith(extension))
    .map((path) => path.replaceAll("\\", "/"))
    .sort()
    .map((path) => [path, readFileSync(`${ROOT}/${folder}/${path}`, "utf8")]);
}

function addStrings(merged, strings, file) {
  for (const [key, value] of Object.entries(strings)) {
    if (typeof value === "object") addStrings((merged[key] ??= {}), value, file);
    else if (key in merged) throw new Error(`lang/en/${file} has a string "${key}" that another file has too.`);
    else merged[key] = value;
  }
}

export function mergedStrings() {
  const merged = {};
  for (const [file, text] of filesIn("lang/en", ".json")) addStrings(merged, JSON.parse(text), file);
  return merged;
}

/** Only windows show these parts of a rule's description. */
const DESCRIPTION = ["summary", "details", "howTo", "forGM", "ours", "options", "variants", "aliases", "words", "grid"];

/** Returns the first two parts of everything in a script that looks like a string's key. A computed part is "${". */
const keysIn = (script) =>
  new Set([...script.matchAll(/(?<![\w.-])(?:HOUSERULES\.)?([\w-]+\.(?:[\w-]+|\$\{))/g)].map(([, key]) => key));

function isNeeded(mentioned, group, key, isRule) {
  // Shared code looks up a rule's name by its id.
  if (isRule && key === "name") return true;
  return mentioned.has(`${group}.${key}`) || (!(isRule && DESCRIPTION.includes(key)) && mentioned.has(`${group}.\${`));
}

/** Splits the strings into those that the entry script can name, and those that only a window can. */
function splitStrings(strings, script) {
  const [startUp, windows] = [{}, {}];
  const mentioned = keysIn(script);
  for (const [group, entries] of Object.entries(strings)) {
    if (typeof entries === "string") startUp[group] = entries;
    for (const [key, value] of typeof entries === "string" ? [] : Object.entries(entries)) {
      const part = isNeeded(mentioned, group, key, !!(entries.name && entries.summary)) ? startUp : windows;
      (part[group] ??= {})[key] = value;
    }
  }
  return { startUp, windows };
}

/** The topics build on `base.css`, so it comes first. */
function mergedStyles() {
  const sheets = filesIn("styles", ".css").sort(([a], [b]) => Number(b === "base.css") - Number(a === "base.css"));
  return transform({ code: Buffer.from(sheets.map(([, text]) => text).join("\n")), minify: true }).code;
}

/** The templates that each virtual module holds. Foundry fetches those in `applications/` when their window opens. */
const TEMPLATES = {
  "virtual:templates": (path) => !/^(applications|parts)\//.test(path),
  "virtual:window-templates": (path) => path.startsWith("parts/"),
};

function mergedTemplates(isWanted) {
  const bundled = filesIn("templates", ".hbs").filter(([path]) => isWanted(path));
  return JSON.stringify(
    Object.fromEntries(bundled.map(([path, text]) => [path.replace(".hbs", ""), text.replaceAll(/^ +/gm, "")])),
  );
}

/** A script that is loaded on demand would show the keys of its strings if it did not load the strings too. */
function requireWindowResources(bundle) {
  const loadsThem = ({ moduleIds = [], imports = [] } = {}) =>
    moduleIds.some((id) => id.endsWith("window-resources.ts")) || imports.some((name) => loadsThem(bundle[name]));
  for (const chunk of Object.values(bundle))
    if (chunk.isDynamicEntry && !loadsThem(chunk))
      throw new Error(`${chunk.facadeModuleId} is loaded on demand, so it must import foundry/window-resources.`);
}

export const mergeSources = () => ({
  name: "merge-sources",
  resolveId(id) {
    if (id === WINDOW_STRINGS) return { id: "./window-strings.mjs", external: true };
    return id in TEMPLATES ? id : null;
  },
  load: (id) => (id in TEMPLATES ? `export default ${mergedTemplates(TEMPLATES[id])};` : null),
  generateBundle(_options, bundle) {
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
    requireWindowResources(bundle);
    const strings = mergedStrings();
    const { startUp, windows } = splitStrings(
      strings.HOUSERULES,
      Object.values(bundle).find(({ isEntry }) => isEntry).code,
    );
    emit("en.json", JSON.stringify({ ...strings, HOUSERULES: startUp }));
    emit("window-strings.mjs", `export default ${JSON.stringify({ HOUSERULES: windows })};`);
    emit("translation-template.json", JSON.stringify(strings, null, 2));
    emit("house-rules-5e.css", mergedStyles());
  },
});
