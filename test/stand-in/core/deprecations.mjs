// Warnings about what Foundry or the system has deprecated. One that a module caused is reported as an error, whatever
// the system has silenced. All others are dropped.
import { is14 } from "./release.mjs";

/** The files of the calls under way, innermost first. Empty where the engine is not V8. */
function callers() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (error, sites) => sites, stackTraceLimit: 16 });
  const { stack } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return Array.isArray(stack) ? stack.flatMap((site) => (!site.isAsync() && site.getFileName()) || []) : [];
}

const folderOf = (path) => path.replace(/[^/]+$/, "");

/** Whether a file is a module's script, or one of the chunks that lie beside it in a folder such as `dist`. */
const isPartOf = (script, file) =>
  file.endsWith(`/${script}`) || (!!folderOf(script) && folderOf(file).endsWith(`/${folderOf(script)}`));

/** `depth` is how many calls outside the core belong to the deprecated member itself. */
function report(message, depth) {
  if (!globalThis.game?.modules.size) return;
  const files = callers();
  const core = files[0]?.replace(/[^\\/]+$/, "");
  const culprit = files.filter((file) => !file.startsWith(core))[depth]?.replaceAll("\\", "/");
  const module = game.modules.find(({ esmodules = [] }) => esmodules.some((path) => isPartOf(path, culprit ?? "")));
  if (module && !module._isNeighbour) Hooks.onError(module.id, new Error(`Deprecated: ${message}`), { log: "warn" });
}

/** For a package to call directly from the member that it has deprecated. */
export const logCompatibilityWarning = (message) => report(message, 1);

export const deprecatedIn14 = (name) => is14() && report(`${name} (since Foundry 14)`, 0);

/** Keeps a property that Foundry 14 has replaced, as a getter that warns. */
export function shim(object, key, name, get) {
  Object.defineProperty(object, key, {
    configurable: true,
    enumerable: false,
    get() {
      deprecatedIn14(name);
      return get();
    },
    set() {
      deprecatedIn14(name);
    },
  });
}
