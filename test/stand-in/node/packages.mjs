// Systems and modules on disk, found by their Foundry paths.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import yaml from "js-yaml";

/** A pack backed by YAML sources, as JSON text. The index comes from a text scan; a file is parsed only when it is read. */
function yamlPack(dir) {
  const files = new Map();
  const parsed = new Map();
  let index;
  const list = () =>
    (index ??= JSON.stringify(
      readdirSync(dir, { recursive: true })
        .filter((file) => /(?<!_folder)\.yml$/.test(file))
        .map((file) => {
          const lines = readFileSync(join(dir, file), "utf8").match(/^(_id|name|type|img|folder|sort):.*(\n .*)*/gm);
          const entry = yaml.load(lines.join("\n"));
          files.set(entry._id, join(dir, file));
          return entry;
        }),
    ));
  return {
    list,
    read(id) {
      list();
      if (!parsed.has(id))
        parsed.set(id, JSON.stringify(yaml.load(readFileSync(files.get(id), "utf8"), { schema: yaml.CORE_SCHEMA })));
      return parsed.get(id);
    },
  };
}

export class Packages {
  /** Folders by their Foundry path, such as "systems/dnd5e". */
  #folders = new Map();
  #packs = new Map();
  system;
  modules = [];

  #read(type, dir) {
    const manifest = JSON.parse(readFileSync(join(dir, `${type}.json`), "utf8"));
    this.#folders.set(`${type}s/${manifest.id}`, resolve(dir));
    return { flags: {}, ...manifest, type, active: true };
  }

  /** `overrides` replace keys of the manifest. */
  setSystem(dir, overrides) {
    this.system = { ...this.#read("system", dir), ...overrides };
  }
  /**
   * A module that is not enabled is not loaded, but its files are still served. A neighbour is not under test: it may use
   * what is deprecated, it gets jQuery, and its compendiums, which are built, are left out.
   */
  addModule(dir, { enabled = true, neighbour = false } = {}) {
    const manifest = this.#read("module", dir);
    if (enabled) this.modules.push(neighbour ? { ...manifest, packs: [], _isNeighbour: true } : manifest);
  }

  locate(path) {
    const [kind, id, ...rest] = path.replace(/^\//, "").split("/");
    if (!this.#folders.has(`${kind}/${id}`)) throw new Error(`${path} is not inside a loaded package`);
    return join(this.#folders.get(`${kind}/${id}`), ...rest);
  }

  readFile = async (path) => readFileSync(this.locate(path), "utf8");

  packStore = (pkg, pack) => {
    const dir = this.locate(`${pkg.type}s/${pkg.id}/packs/_source/${pack.name}`);
    if (!existsSync(dir)) throw new Error(`The pack ${pkg.id}.${pack.name} has no YAML sources in packs/_source`);
    if (!this.#packs.has(dir)) this.#packs.set(dir, yamlPack(dir));
    return this.#packs.get(dir);
  };
}
