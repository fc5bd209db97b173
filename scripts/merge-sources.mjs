// The build plugin that merges the strings, the styles and the templates, so that a browser fetches few files.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TEMPLATES = "virtual:templates";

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

function mergedStrings() {
  const merged = {};
  for (const [file, text] of filesIn("lang/en", ".json")) addStrings(merged, JSON.parse(text), file);
  return JSON.stringify(merged);
}

/** The topics build on `base.css`, so it comes first. */
function mergedStyles() {
  const sheets = filesIn("styles", ".css").sort(([a], [b]) => Number(b === "base.css") - Number(a === "base.css"));
  return sheets.map(([, text]) => text).join("\n");
}

/** Foundry fetches those in `templates/applications` itself, when their window opens. */
function mergedTemplates() {
  const bundled = filesIn("templates", ".hbs").filter(([path]) => !path.startsWith("applications/"));
  return JSON.stringify(Object.fromEntries(bundled.map(([path, text]) => [path.replace(".hbs", ""), text])));
}

export const mergeSources = () => ({
  name: "merge-sources",
  resolveId: (id) => (id === TEMPLATES ? id : null),
  load: (id) => (id === TEMPLATES ? `export default ${mergedTemplates()};` : null),
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "en.json", source: mergedStrings() });
    this.emitFile({ type: "asset", fileName: "house-rules-5e.css", source: mergedStyles() });
  },
});
