// The practice table's web server. It only reads, only from the folders listed here, and only for this machine.
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Packages } from "../test/stand-in/node/packages.mjs";

const HOST = "127.0.0.1";
const ROOT = fileURLToPath(new URL("..", import.meta.url));

const TYPES = {
  ".avif": "image/avif",
  ".css": "text/css; charset=utf-8",
  ".hbs": "text/plain; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

const PAGES = { "/": "practice/page/index.html", "/game": "practice/client/frame.html" };

/** Foundry's own pictures are not ours to ship. The first pattern that fits a missing one names its replacement. */
const REPLACEMENTS = [
  [/^\/ui\//, "blank"],
  [/d20/, "d20"],
  [/mystery-man|tokens\//, "stranger"],
  [/./, "rune"],
];

/** A problem that the person who started the table can mend. */
export class PracticeError extends Error {}

const packageFolder = (name) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

function loadPackages(systemPath) {
  if (systemPath && !existsSync(join(systemPath, "system.json")))
    throw new PracticeError(`DND5E_PATH names ${resolve(systemPath)}, which has no system.json.`);
  if (systemPath && !existsSync(join(systemPath, "packs/_source")))
    throw new PracticeError("DND5E_PATH must name dnd5e's source, with packs/_source: built packs cannot be read.");
  const packages = new Packages();
  packages.setSystem(systemPath || join(ROOT, "test/mini-dnd5e"));
  packages.addModule(ROOT);
  return packages;
}

/** Folders on disk, by the start of their address. */
function servedFolders({ system, modules: [module] }, systemFolder) {
  const inProject = (prefix, folders) => folders.map((folder) => [`${prefix}${folder}/`, join(ROOT, folder)]);
  return [
    ...inProject("/", ["practice", "test/fixtures", "test/stand-in/core", "test/stand-in/server"]),
    ...inProject(`/modules/${module.id}/`, ["dist", "icons", "templates"]),
    [`/systems/${system.id}/`, systemFolder],
    ["/vendor/fontawesome/", packageFolder("@fortawesome/fontawesome-free")],
    ["/vendor/handlebars/", join(packageFolder("handlebars"), "dist")],
  ];
}

/** The file behind an address; null for one that leaves its folder, is hidden, or is of no type that the page uses. */
function locate(folders, path) {
  if (Object.hasOwn(PAGES, path)) return join(ROOT, PAGES[path]);
  const [prefix, folder] = folders.find(([start]) => path.startsWith(start)) ?? [];
  if (!folder || !TYPES[extname(path)]) return null;
  const steps = path.slice(prefix.length).split("/");
  return steps.some((step) => step.startsWith(".") || /[\\:\0]/.test(step)) ? null : join(folder, ...steps);
}

function createSite(systemPath) {
  const packages = loadPackages(systemPath);
  const { system, modules } = packages;
  const folders = servedFolders(packages, packages.locate(`systems/${system.id}`));
  const stylesOf = (pkg) => (pkg.styles ?? []).map((style) => `${pkg.type}s/${pkg.id}/${style.src ?? style}`);
  const systemStyles = stylesOf(system).filter((path) => existsSync(packages.locate(path)));
  const about = { real: !!systemPath, version: system.version, styled: systemStyles.length > 0 };

  const imports = (layer, paths) => paths.map((path) => `@import url("/${path}") layer(${layer});`);
  const props = () => readdirSync(join(ROOT, "practice/props")).filter((file) => file.endsWith(".js"));
  const generated = {
    "/setup.json": () => JSON.stringify({ system, modules, about, props: props() }),
    "/packages.css": () =>
      [
        ...imports("system", about.styled ? systemStyles : ["practice/styles/bare-system.css"]),
        ...imports("modules", modules.flatMap(stylesOf)),
      ].join("\n"),
  };

  function readPack(path) {
    const [, name, id] = path.match(/^\/packs\/([\w-]+)\/(\w+)\.json$/) ?? [];
    const pack = system.packs?.find((candidate) => candidate.name === name);
    if (!pack) return null;
    const store = packages.packStore(system, pack);
    if (id === "index") return store.list();
    return store.list().includes(`"_id":"${id}"`) ? store.read(id) : null;
  }

  /** `{ type, body }`, or null if there is no such thing. */
  async function read(path) {
    const file = locate(folders, path);
    const type = TYPES[extname(file ?? path)];
    const body = file ? await readFile(file).catch(() => null) : (generated[path]?.() ?? readPack(path));
    if (body !== null) return { type, body };
    if (!type?.startsWith("image/")) return null;
    const [, name] = REPLACEMENTS.find(([pattern]) => pattern.test(path));
    return { type: TYPES[".svg"], body: await readFile(join(ROOT, `practice/art/${name}.svg`)) };
  }

  return { about, read };
}

function pathOf(request) {
  try {
    return decodeURIComponent(request.url.split("?")[0]);
  } catch {
    return null;
  }
}

async function answer(site, request) {
  const refuse = (status, body) => ({ status, body, type: "text/plain; charset=utf-8" });
  // A page elsewhere can point a name of its own at this machine.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host)) return refuse(403, "Use localhost.");
  if (!["GET", "HEAD"].includes(request.method)) return refuse(405, "The practice table only serves files.");
  const path = pathOf(request);
  if (!path?.startsWith("/")) return refuse(400, "That is not an address.");
  try {
    return (await site.read(path)) ?? refuse(404, "Not found.");
  } catch (error) {
    console.error(error);
    return refuse(500, "The file could not be read.");
  }
}

/** Port 0 takes any free one. With no `systemPath` the system is the miniature. */
export async function startServer({ port = 0, systemPath } = {}) {
  const site = createSite(systemPath);
  const server = createServer(async (request, response) => {
    const { status = 200, type, body } = await answer(site, request);
    response.writeHead(status, { "Content-Type": type, "X-Content-Type-Options": "nosniff" }).end(body);
  });
  await once(server.listen(port, HOST), "listening").catch((error) => {
    const problem = { EADDRINUSE: "is already in use", EACCES: "is not open to you" }[error.code];
    if (!problem) throw error;
    throw new PracticeError(`Port ${port} ${problem}. Set PORT to another, for example: PORT=30051 npm start`);
  });
  return {
    url: `http://${HOST}:${server.address().port}/`,
    system: site.about,
    close: () => new Promise((done) => server.close(done).closeAllConnections()),
  };
}
