import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { packageInto, PROJECT, scratchFolder } from "./workbench.js";

const readJSON = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

const workflow = (name, type = "tag") => ({
  GITHUB_SERVER_URL: "https://git.example",
  GITHUB_REPOSITORY: "owner/repository",
  GITHUB_REF_TYPE: type,
  GITHUB_REF_NAME: name,
});

test("a tag gives the version, and the repository the URLs, both beside the zip and in it", () => {
  const folder = scratchFolder();
  packageInto(folder, workflow("v1.2.3"));
  const manifest = readJSON(folder, "module.json");
  expect(manifest).toMatchObject({
    id: "house-rules-5e",
    version: "1.2.3",
    url: "https://git.example/owner/repository",
    manifest: "https://git.example/owner/repository/releases/latest/download/module.json",
    download: "https://git.example/owner/repository/releases/download/v1.2.3/module.zip",
  });
  const zipped = unzipSync(readFileSync(join(folder, "module.zip")));
  expect(JSON.parse(strFromU8(zipped["module.json"]))).toEqual(manifest);
});

test.each([
  ["outside a workflow", {}],
  ["on a branch", workflow("main", "branch")],
])("%s the manifest is the project's own", (_, env) => {
  const folder = scratchFolder();
  packageInto(folder, env);
  expect(readJSON(folder, "module.json")).toEqual(readJSON(PROJECT, "module.json"));
});

test("a tag that is no version is refused by name, and nothing is written", () => {
  const folder = scratchFolder();
  expect(() => packageInto(folder, workflow("vNext"))).toThrow('The tag "vNext" is not a version');
  expect(readdirSync(folder)).toEqual([]);
});
