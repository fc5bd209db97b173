// The build plugin that merges the strings, the styles and the templates, so that a browser fetches few files.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transform } from "lightningcss";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TEMPLATES = "virtual:templates";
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

/** The long parts of a rule's text, which only the handout shows. */
const LONG_PARTS = ["details", "howTo", "forGM", "ours"];

/** Splits the strings into those that the entry script can name, and those that only a window can. */
function splitStrings(strings, script) {
  const [startUp, windows] = [{}, {}];
  for (const [group, entries] of Object.entries(strings)) {
    const isNamed = (key) =>
      [`${group}.${key}`, `${group}.\${`, `\`${group}\``, `"${group}"`].some((text) => script.includes(text));
    if (typeof entries === "string") startUp[group] = entries;
    for (const [key, value] of typeof entries === "string" ? [] : Object.entries(entries)) {
      const isNeeded = entries.summary && entries.name ? !LONG_PARTS.includes(key) : isNamed(key);
      ((isNeeded ? startUp : windows)[group] ??= {})[key] = value;
    }
  }
  return { startUp, windows };
}

/** The topics build on `base.css`, so it comes first. */
function mergedStyles() {
  const sheets = filesIn("styles", ".css").sort(([a], [b]) => Number(b === "base.css") - Number(a === "base.css"));
  return transform({ code: Buffer.from(sheets.map(([, text]) => text).join("\n")), minify: true }).code;
}

/** Foundry fetches those in `templates/applications` itself, when their window opens. */
function mergedTemplates() {
  const bundled = filesIn("templates", ".hbs").filter(([path]) => !path.startsWith("applications/"));
  return JSON.stringify(
    Object.fromEntries(bundled.map(([path, text]) => [path.replace(".hbs", ""), text.replaceAll(/^ +/gm, "")])),
  );
}

export const mergeSources = () => ({
  name: "merge-sources",
  resolveId(id) {
    if (id === WINDOW_STRINGS) return { id: "./window-strings.mjs", external: true };
    return id === TEMPLATES ? id : null;
  },
  load: (id) => (id === TEMPLATES ? `export default ${mergedTemplates()};` : null),
  generateBundle(_options, bundle) {
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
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
