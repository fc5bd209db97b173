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
    readme: "https://git.example/owner/repository/blob/v1.2.3/README.md",
    changelog: "https://git.example/owner/repository/blob/v1.2.3/CHANGELOG.md",
    bugs: "https://git.example/owner/repository/issues",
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

test("the setup screen gets a description, authors, and a picture that is in the zip", () => {
  const folder = scratchFolder();
  packageInto(folder);
  const { id, description, authors, media } = readJSON(folder, "module.json");
  expect([description, authors[0].name]).toEqual([expect.stringMatching(/\w/), expect.stringMatching(/\w/)]);
  const { url, thumbnail } = media.find(({ type }) => type === "setup");
  const installed = Object.keys(unzipSync(readFileSync(join(folder, "module.zip")))).map(
    (path) => `modules/${id}/${path}`,
  );
  expect(installed).toEqual(expect.arrayContaining([url, thumbnail]));
});

test("a tag that is no version is refused by name, and nothing is written", () => {
  const folder = scratchFolder();
  expect(() => packageInto(folder, workflow("vNext"))).toThrow('The tag "vNext" is not a version');
  expect(readdirSync(folder)).toEqual([]);
});

test("the changelog is in the zip, and begins with the manifest's version", () => {
  const folder = scratchFolder();
  packageInto(folder);
  const { changelog, version } = readJSON(folder, "module.json");
  const text = strFromU8(unzipSync(readFileSync(join(folder, "module.zip")))[changelog]);
  expect([/^## (.*)/m.exec(text)[1], readJSON(PROJECT, "package.json").version]).toEqual([version, version]);
});
