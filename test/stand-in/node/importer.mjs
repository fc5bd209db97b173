// Loads ES modules into one `vm` context, as a browser loads a package's scripts.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import vm from "node:vm";

const sources = new Map();

/** `locate` finds the file behind an address that starts with a slash, such as "/modules/x/main.js". */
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

  async import(file) {
    return (await this.#run(file)).namespace;
  }

  #resolve(specifier, { identifier }) {
    return specifier.startsWith("/") ? this.#locate(specifier) : resolve(dirname(identifier), specifier);
  }

  #load(file) {
    if (!sources.has(file)) sources.set(file, readFileSync(file, "utf8"));
    if (!this.#modules.has(file)) {
      const module = new vm.SourceTextModule(sources.get(file), {
        context: this.#context,
        identifier: file,
        importModuleDynamically: (specifier, referrer) => this.#runLater(specifier, referrer),
      });
      this.#modules.set(file, module);
    }
    return this.#modules.get(file);
  }

  /** Two scripts may share an import, which can be linked only once, so they take turns. */
  async #run(file) {
    const module = this.#load(file);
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
