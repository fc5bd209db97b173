// Loads ES modules into one `vm` context, as a browser loads a package's scripts.
import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import vm from "node:vm";

const sources = new Map();

const isAddress = (name) => /^\/(modules|systems)\//.test(name);

/** A script is named by its file, or by an address such as "/modules/x/main.js", whose file `locate` finds. */
export class Importer {
  #context;
  #locate;
  #modules = new Map();
  #linking = Promise.resolve();

  /** Calls of `import()` that have not finished. */
  pending = 0;

  constructor(context, locate) {
    this.#context = context;
    this.#locate = locate;
  }

  /** The files of the scripts that have been loaded. */
  get files() {
    return [...this.#modules.keys()];
  }

  async import(name) {
    return (await this.#run(name)).namespace;
  }

  #resolve(specifier, { identifier }) {
    if (isAddress(specifier)) return specifier;
    return isAddress(identifier) ? posix.join(identifier, "..", specifier) : resolve(identifier, "..", specifier);
  }

  #load(name) {
    const file = isAddress(name) ? this.#locate(name) : name;
    if (!sources.has(file)) sources.set(file, readFileSync(file, "utf8"));
    if (!this.#modules.has(file)) {
      const module = new vm.SourceTextModule(sources.get(file), {
        context: this.#context,
        identifier: name,
        initializeImportMeta: (meta) => (meta.url = `http://localhost${name}`),
        importModuleDynamically: (specifier, referrer) => this.#runLater(specifier, referrer),
      });
      this.#modules.set(file, module);
    }
    return this.#modules.get(file);
  }

  /** Two scripts may share an import, which can be linked only once, so they take turns. */
  async #run(name) {
    const module = this.#load(name);
    const linker = (specifier, referrer) => this.#load(this.#resolve(specifier, referrer));
    const linked = this.#linking.then(() => module.status === "unlinked" && module.link(linker));
    this.#linking = linked.catch(() => {});
    await linked;
    await module.evaluate();
    return module;
  }

  async #runLater(specifier, referrer) {
    this.pending++;
    try {
      return await this.#run(this.#resolve(specifier, referrer));
    } finally {
      this.pending--;
    }
  }
}
