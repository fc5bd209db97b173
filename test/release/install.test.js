// Each way to get the module gives a folder that plays by itself, outside the checkout.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { NO_DIALOG, Table } from "../support/table.js";
import { packageInto, PROJECT, run, scratchFolder } from "./workbench.js";

function unpackZip() {
  const [release, module] = [scratchFolder(), scratchFolder()];
  packageInto(release);
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(release, "module.zip"))))) {
    mkdirSync(dirname(join(module, path)), { recursive: true });
    writeFileSync(join(module, path), bytes);
  }
  return module;
}

function npmInstall(source) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], { cwd });
  return join(cwd, "node_modules/house-rules-5e");
}

function installTarball() {
  const folder = scratchFolder();
  run("npm", ["pack", "--pack-destination", folder], { cwd: PROJECT });
  return npmInstall(join(folder, readdirSync(folder)[0]));
}

/** From a new repository of the working files, so that changes count before they are committed. */
function installFromGit() {
  const cwd = scratchFolder();
  cpSync(PROJECT, cwd, {
    recursive: true,
    filter: (path) => ![".git", "node_modules"].includes(relative(PROJECT, path)),
  });
  const git = (...args) => run("git", ["-c", "user.name=Test", "-c", "user.email=", ...args], { cwd });
  git("init");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--message", "The working files");
  return npmInstall(`git+${pathToFileURL(cwd)}`);
}

/** What the manifest names, and what the script asks for by path. */
function neededFiles() {
  const { esmodules, styles, languages, license } = JSON.parse(readFileSync(join(PROJECT, "module.json"), "utf8"));
  const within = (folder) => readdirSync(join(PROJECT, folder), { recursive: true }).map((path) => join(folder, path));
  return [...esmodules, ...styles, ...languages.map(({ path }) => path), license].concat(
    ["templates/applications", "icons"].flatMap(within),
  );
}

test.each([
  ["the unpacked zip", unpackZip],
  ["the npm tarball", installTarball],
  ["an install from a git URL", installFromGit],
])("%s is whole, loads and rolls a critical", async (_, install) => {
  const module = install();
  expect(neededFiles().filter((path) => !existsSync(join(module, path)))).toEqual([]);
  expect(["src", "test", "practice"].filter((path) => existsSync(join(module, path)))).toEqual([]);

  const table = new Table({ module });
  const { gm, ana } = table.seats;
  onTestFinished(() => [gm, ana].forEach((seat) => seat.discard()));
  await table.reset();
  await gm.do(gm.api.configure({ sets: { realms: true } }));
  const hero = await table.actor(fighter(), { owner: ana });

  table.dice.queue.push(6);
  const [roll] = await ana.do(ana.activity(hero, "Longsword").rollDamage({ isCritical: true }, { ...NO_DIALOG }));
  expect(roll.total).toBe(6 + 8 + 4);
  expect(gm.notes()).toEqual(["Critical hits +8, the maximum of the dice."]);
  expect(table.takeErrors()).toEqual([]);
});
