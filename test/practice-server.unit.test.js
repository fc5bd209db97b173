import { spawnSync } from "node:child_process";
import { request } from "node:http";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../practice/server.mjs";

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.close());

/** Sends the path as written, which `fetch` would tidy first. */
const ask = (path, options) =>
  new Promise((resolve, reject) => {
    const done = (response) => resolve(response.resume());
    request(server.url, { path, ...options }, done)
      .on("error", reject)
      .end();
  });

const serve = (env) =>
  spawnSync(process.execPath, [fileURLToPath(new URL("../practice/serve.mjs", import.meta.url))], {
    env: { ...process.env, DND5E_PATH: "", ...env },
    encoding: "utf8",
    timeout: 30_000,
  });

test("listens on loopback", () => expect(new URL(server.url).hostname).toBe("127.0.0.1"));

test.each([
  ["/", "text/html"],
  ["/setup.json", "application/json"],
  ["/modules/house-rules-5e/dist/house-rules-5e.css", "text/css"],
  ["/systems/dnd5e/system.json", "application/json"],
  ["/packs/items/index.json", "application/json"],
  ["/icons/weapons/swords/not-ours.webp", "image/svg+xml"],
])("serves %s as %s", async (path, type) => {
  const { statusCode, headers } = await ask(path);
  expect([statusCode, headers["content-type"].split(";")[0]]).toEqual([200, type]);
});

test.each([
  "/package.json",
  "/modules/house-rules-5e/package.json",
  "/test/support/table.js",
  "/practice/../package.json",
  "/practice/%2e%2e/package.json",
  "/practice/..%2fpackage.json",
  "/practice/page%5c..%5c..%5cpackage.json",
  "/systems/dnd5e/../../package.json",
  "/practice/serve.mjs%00.json",
  "/packs/items/missing.json",
  "/practice/",
])("does not serve %s", async (path) => expect((await ask(path)).statusCode).toBe(404));

test("refuses a broken address, a write, and a request under another name", async () => {
  expect((await ask("/%")).statusCode).toBe(400);
  expect((await ask("/", { method: "POST" })).statusCode).toBe(405);
  expect((await ask("/", { headers: { host: "elsewhere.invalid" } })).statusCode).toBe(403);
});

test("says what to do when it cannot start", () => {
  const failure = (pattern) => ({ status: 1, stderr: expect.stringMatching(pattern) });
  expect(serve({ PORT: new URL(server.url).port })).toMatchObject(failure(/already in use\. Set PORT/));
  expect(serve({ PORT: "many" })).toMatchObject(failure(/^PORT must be a number/));
  expect(serve({ DND5E_PATH: "nowhere" })).toMatchObject(failure(/has no system\.json/));
});
