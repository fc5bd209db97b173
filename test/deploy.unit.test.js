import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { findModulesFolder, readTypedPath, usualFolder } from "../scripts/deploy/find-folder.mjs";
import { install } from "../scripts/deploy/install.mjs";

const ID = "house-rules-5e";
const ROOT = fileURLToPath(new URL("..", import.meta.url));

let home, foundry, modules, target, project;

/** Creates files by path; a path that ends in a slash is a folder. */
function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(path.endsWith("/") ? join(folder, path) : dirname(join(folder, path)), { recursive: true });
    if (!path.endsWith("/")) fs.writeFileSync(join(folder, path), text);
  }
  return folder;
}

const userData = (folder) => write(folder, { "Data/modules/": "", "Data/systems/": "", "Data/worlds/": "" });
const listing = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

const checkout = (folder) =>
  write(folder, {
    "module.json": JSON.stringify({ id: ID, esmodules: ["dist/main.mjs"], license: "LICENSE" }),
    "package.json": JSON.stringify({ files: ["module.json", "dist"] }),
    "dist/main.mjs": "new",
    "src/main.ts": "",
    LICENSE: "",
  });

beforeEach(() => {
  home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "deploy-")));
  foundry = userData(join(home, "My Foundry"));
  modules = join(foundry, "Data/modules");
  target = join(modules, ID);
  project = checkout(join(home, "project"));
});

afterEach(() => fs.rmSync(home, { recursive: true }));

describe("finding the folder", () => {
  const find = (typed) => findModulesFolder(readTypedPath(typed, { cwd: home, home, env: { LOCALAPPDATA: home } }));

  test.each([
    "My Foundry",
    "My Foundry/",
    "My Foundry/Data",
    "./My Foundry/Data/modules/",
    '"My Foundry"',
    " 'My Foundry/Data' ",
    'My Foundry"',
    "My\\ Foundry",
    "~/My Foundry",
    '"~/My Foundry/"',
    "%localappdata%/My Foundry",
  ])("takes %s", (typed) => expect(find(typed)).toBe(modules));

  test.each([
    ["nowhere", /no folder .*nowhere/],
    ["", /name is empty/],
    ["~", /no Data folder/],
    ["project/module.json", /no Data folder/],
    ["My Foundry/Data/worlds", /no Data folder/],
    ["other/modules", /no Data folder/],
    ["program", /holds a program/],
  ])("refuses %j and says what to name", (typed, reason) => {
    write(home, { "other/modules/": "", "program/resources/app/": "" });
    expect(() => find(typed)).toThrow(reason);
    expect(() => find(typed)).toThrow(/User Data Path/);
  });

  test.each([
    ["linux", ".local/share/FoundryVTT"],
    ["linux", "FoundryVTT"],
    ["darwin", "Library/Application Support/FoundryVTT"],
    ["win32", "AppData/Local/FoundryVTT"],
  ])("on %s finds %s", (platform, path) => {
    expect(() => usualFolder({ platform, env: {}, home })).toThrow(/not in its usual place/);
    const folder = userData(join(home, path));
    expect(usualFolder({ platform, env: {}, home })).toBe(folder);
  });

  test("follows user data that was moved from the usual folder", () => {
    write(userData(join(home, "FoundryVTT")), { "Config/options.json": JSON.stringify({ dataPath: foundry }) });
    expect(usualFolder({ platform: "linux", env: {}, home })).toBe(foundry);
  });
});

describe("installing", () => {
  test("replaces an earlier copy whole, and leaves other modules alone", () => {
    write(target, { "module.json": JSON.stringify({ id: ID }), "dist/main.mjs": "old", "stale.css": "" });
    write(modules, { "other/module.json": "{}" });
    install(project, modules);
    expect(listing(target)).toEqual(["LICENSE", "dist", join("dist", "main.mjs"), "module.json"]);
    expect(fs.readFileSync(join(target, "dist/main.mjs"), "utf8")).toBe("new");
    expect(fs.readdirSync(modules)).toEqual([ID, "other"]);
  });

  test.each([
    ["a checkout", () => checkout(target), /checkout/],
    ["a git clone", () => write(target, { "module.json": JSON.stringify({ id: ID }), ".git/": "" }), /checkout/],
    ["a link to another checkout", () => fs.symlinkSync(checkout(join(home, "fork")), target, "junction"), /link/],
    ["a broken link", () => fs.symlinkSync(join(home, "gone"), target, "junction"), /link/],
    ["another module", () => write(target, { "module.json": '{"id":"other"}' }), /other than this module/],
    ["someone's files", () => write(target, { "maps.txt": "" }), /other than this module/],
    ["a file", () => write(modules, { [ID]: "" }), /is a file/],
    ["the folder around the project", () => (project = checkout(join(target, "work"))), /checkout/],
  ])("will not replace %s", (name, arrange, reason) => {
    arrange();
    const before = listing(home);
    expect(() => install(project, modules)).toThrow(reason);
    expect(listing(home)).toEqual(before);
  });

  test.each([
    ["is linked there", () => fs.symlinkSync(project, target, "junction")],
    ["is checked out there", () => (project = checkout(target))],
  ])("copies nothing when the project %s", (name, arrange) => {
    arrange();
    const before = listing(home);
    expect(install(project, modules).linked).toBe(true);
    expect(listing(home)).toEqual(before);
  });

  test("asks for a build when there is none", () => {
    fs.rmSync(join(project, "dist"), { recursive: true });
    expect(() => install(project, modules)).toThrow(/npm run build/);
  });
});

describe("the command", () => {
  const deploy = (...words) =>
    spawnSync(process.execPath, [join(ROOT, "scripts/deploy.mjs"), ...words], {
      env: { ...process.env, INIT_CWD: home },
      encoding: "utf8",
    });

  test("installs all that the manifest names, from a relative path typed without quotes", () => {
    expect(deploy("My", "Foundry")).toMatchObject({ status: 0, stdout: expect.stringContaining(target) });
    const { esmodules, styles, languages } = JSON.parse(fs.readFileSync(join(target, "module.json"), "utf8"));
    const needed = [...esmodules, ...styles, ...languages.map(({ path }) => path), "templates", "LICENSE"];
    if (fs.existsSync(join(ROOT, "icons"))) needed.push("icons");
    expect(needed.filter((path) => !fs.existsSync(join(target, path)))).toEqual([]);
  });

  test("fails in words for a wrong folder", () => {
    const { status, stderr } = deploy("project");
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Not installed\. /);
  });
});
