import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** An empty folder outside the checkout, which goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "house-rules-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const run = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", ...options });

/** Runs the packaging script with only these variables, so that a real workflow's do not leak in. */
export const packageInto = (folder, env = {}) =>
  run(process.execPath, [join(PROJECT, "scripts/package.mjs"), folder], { env });
