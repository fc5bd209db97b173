// One more client in this process: a `vm` context with its own globals, DOM and copy of every script.
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { installDom, installForNeighbours } from "./dom.mjs";
import { Importer } from "./importer.mjs";

const CLIENT = fileURLToPath(new URL("../core/client.mjs", import.meta.url));

/** What browsers have and a bare context lacks. */
const FROM_NODE = [
  "Blob",
  "URL",
  "URLSearchParams",
  "TextDecoder",
  "TextEncoder",
  "crypto",
  "performance",
  "queueMicrotask",
];

/** Timers that end with their client. One with no delay counts as work in flight. */
function createTimers() {
  const [immediate, delayed] = [new Set(), new Set()];
  const clear = (timer) => {
    if (immediate.delete(timer)) clearImmediate(timer);
    if (delayed.delete(timer)) clearTimeout(timer);
  };
  const set = (callback, delay = 0, ...args) => {
    const run = () => {
      clear(timer);
      callback(...args);
    };
    const timer = delay > 0 ? setTimeout(run, delay).unref() : setImmediate(run);
    if (delay > 0) Object.assign(timer, { delay, description: `${callback.name || callback} in ${delay} ms` });
    (delay > 0 ? delayed : immediate).add(timer);
    return timer;
  };
  return { immediate, delayed, set, clear, clearAll: () => [...immediate, ...delayed].forEach(clear) };
}

/** `environment` is passed to `startClient`. */
export async function startRealm({ packages, ...environment }) {
  if (!vm.SourceTextModule) throw new Error("Several clients need Node's --experimental-vm-modules flag");
  const scope = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  const timers = createTimers();
  const copy = (value) => scope.JSON.parse(JSON.stringify(value));
  const quiet = () => {};
  Object.assign(scope, Object.fromEntries(FROM_NODE.map((name) => [name, globalThis[name]])), {
    console: { ...console, log: quiet, debug: quiet, groupCollapsed: quiet, groupEnd: quiet, error: quiet },
    setTimeout: timers.set,
    clearTimeout: timers.clear,
    structuredClone: copy,
  });
  const { readFile, packStore } = packages;
  const window = installDom({
    scope,
    readFile,
    onError: (error) => scope.Hooks.onError("DOM", error, { log: "error" }),
  });

  const hasNeighbours = packages.modules.some((module) => module._isNeighbour);
  if (hasNeighbours) installForNeighbours(scope, window);

  const importer = new Importer(scope, (path) => packages.locate(path));
  const { startClient, errors, pendingCount } = await importer.import(CLIENT);
  await startClient({
    ...environment,
    readFile,
    packStore,
    system: copy(packages.system),
    modules: copy(packages.modules),
    // libWrapper tells packages apart by the addresses in a stack trace. Files make a failure easier to find.
    importScript: (path) => importer.import(hasNeighbours ? `/${path}` : packages.locate(path)),
  });
  return {
    scope,
    errors,
    timers,
    scripts: () => importer.files,
    pendingCount: () => pendingCount() + timers.immediate.size + importer.pending,
    destroy() {
      scope.game._leave();
      timers.clearAll();
      window.close();
    },
  };
}
