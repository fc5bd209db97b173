// Starts one client in the current realm, which needs a DOM and a global Handlebars. The same under Node and in a browser.
import { CompendiumCollection } from "./collections.mjs";
import { script } from "./dice-terms.mjs";
import { installForNeighbours } from "./for-neighbours.mjs";
import { errors } from "./hooks.mjs";
import { install } from "./index.mjs";

export { pendingCount, track } from "./pending.mjs";
export { errors };

/**
 * `importScript(path)` runs a package's script. `packStore(pkg, pack)` gives a compendium's `list()` and `read(id)`.
 * `dice` is a queue of faces that several clients may share. The rest is passed to `Game`.
 */
export async function startClient({ modules, importScript, packStore, dice = script, ...environment }) {
  script.shared = dice;
  install(environment);
  for (const module of modules) game.modules.set(module.id, module);
  if (modules.some((module) => module._isNeighbour)) installForNeighbours();
  for (const pkg of [game.system, ...modules]) {
    for (const pack of pkg.packs ?? []) {
      const metadata = { flags: {}, ...pack, id: `${pkg.id}.${pack.name}`, packageName: pkg.id, packageType: pkg.type };
      game.packs.set(metadata.id, new CompendiumCollection(metadata, packStore(pkg, pack)));
    }
    for (const file of pkg.esmodules ?? []) await importScript(`${pkg.type}s/${pkg.id}/${file}`);
  }
  await game.initialize();
}
