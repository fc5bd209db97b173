// Writes the zip and the manifest that Foundry installs into release/, or into the folder given as the argument.
// In a GitHub workflow the version comes from the tag, and the URLs from the repository that it runs in.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";

const root = fileURLToPath(new URL("..", import.meta.url));
const readJSON = (name) => JSON.parse(readFileSync(join(root, name), "utf8"));

function releaseFields({
  GITHUB_SERVER_URL: server,
  GITHUB_REPOSITORY: repository,
  GITHUB_REF_TYPE: type,
  GITHUB_REF_NAME: tag,
}) {
  if (!server || !repository || type !== "tag") return {};
  const version = /^v?(\d+\.\d+\.\d+)$/.exec(tag)?.[1];
  if (!version) {
    console.error(`The tag "${tag}" is not a version. Name it like v1.2.3.`);
    process.exit(1);
  }
  const url = `${server}/${repository}`;
  return {
    version,
    url,
    readme: `${url}/blob/${tag}/README.md`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
    bugs: `${url}/issues`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/module.zip`,
  };
}

function filesUnder(path) {
  if (statSync(join(root, path)).isFile()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

const manifest = { ...readJSON("module.json"), ...releaseFields(process.env) };
const manifestText = `${JSON.stringify(manifest, null, 2)}\n`;
const paths = [...new Set([...readJSON("package.json").files, "LICENSE", "README.md"])].flatMap(filesUnder);
const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path))]));

const folder = resolve(process.argv[2] ?? join(root, "release"));
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "module.json"), manifestText);
writeFileSync(join(folder, "module.zip"), zipSync({ ...files, "module.json": strToU8(manifestText) }));
console.log(`Wrote module.zip and module.json, version ${manifest.version}, to ${folder}`);
