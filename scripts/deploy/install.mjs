// Copies the module into a modules folder, replacing an earlier copy of it and nothing else.
import * as fs from "node:fs";
import { join, sep } from "node:path";
import { Refusal } from "./refusal.mjs";

/** What a working copy has and an installed module never does. */
const CHECKOUT_MARKS = [".git", "src", "node_modules"];

const readJSON = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

function installedId(folder) {
  try {
    return readJSON(join(folder, "module.json")).id;
  } catch {
    return undefined;
  }
}

function assertReplaceable(target, id, project) {
  const found = fs.lstatSync(target, { throwIfNoEntry: false });
  if (!found) return;
  const refuse = (what) => {
    throw new Refusal(`${target} ${what}. Move it away, then deploy again.`);
  };
  if (found.isSymbolicLink()) refuse(`is a link to ${fs.readlinkSync(target)}`);
  if (!found.isDirectory()) refuse("is a file");
  const contents = fs.readdirSync(target);
  const holdsProject = fs.realpathSync(project).startsWith(fs.realpathSync(target) + sep);
  if (holdsProject || contents.some((name) => CHECKOUT_MARKS.includes(name))) refuse("holds a checkout of source code");
  if (contents.length && installedId(target) !== id) refuse("holds something other than this module");
}

/** The new copy is whole before the old one goes, and the old one comes back if the new cannot take its place. */
function replace(target, fill) {
  const work = fs.mkdtempSync(`${target}.deploy-`);
  const [fresh, old] = [join(work, "new"), join(work, "old")];
  try {
    fill(fresh);
    if (fs.existsSync(target)) fs.renameSync(target, old);
    fs.renameSync(fresh, target);
  } finally {
    if (fs.existsSync(old) && !fs.existsSync(target)) fs.renameSync(old, target);
    fs.rmSync(work, { recursive: true, force: true });
  }
}

/** `linked` is true when the place in `modules` is the project itself, or a link to it: nothing is copied then. */
export function install(project, modules) {
  const { id, title, esmodules, license, readme } = readJSON(join(project, "module.json"));
  const inProject = (path) => fs.existsSync(join(project, path));
  if (!esmodules.every(inProject)) throw new Refusal("The module is not built. Run: npm run build");

  const target = join(modules, id);
  const linked = fs.existsSync(target) && fs.realpathSync(target) === fs.realpathSync(project);
  if (linked) return { title, target, linked };

  assertReplaceable(target, id, project);
  const files = [...readJSON(join(project, "package.json")).files, license, readme].filter(Boolean).filter(inProject);
  fs.mkdirSync(modules, { recursive: true });
  replace(target, (folder) => {
    for (const path of files) fs.cpSync(join(project, path), join(folder, path), { recursive: true });
  });
  return { title, target, linked };
}
