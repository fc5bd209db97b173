import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Foundry's generation, then dnd5e's. The real system is 5.3, so it has only the first two. */
const PAIRINGS = process.env.REAL_DND5E ? ["13+5.3", "14+5.3"] : ["13+5.3", "14+5.3", "14+6"];

const SWEEPS = "test/**/*.sweep.test.js";

const onPairing = (pairing, test) => ({
  extends: true,
  test: { setupFiles: ["test/support/setup.js"], env: { PAIRING: pairing }, ...test },
});

const projectsFor = (pairing) => [
  onPairing(pairing, {
    name: pairing,
    include: ["test/**/*.test.js"],
    exclude: ["test/browser/**", "test/release/**", "**/*.unit.test.js", SWEEPS],
  }),
  onPairing(pairing, { name: `sweeps-${pairing}`, include: [SWEEPS] }),
];

/** A new client is slow until its code is optimised, so the files that destroy the shared clients run last. */
class WarmClientsFirst extends BaseSequencer {
  async sort(files) {
    const destroysClients = ({ moduleId }) => /\b(discard|enable|disconnect)\(/.test(readFileSync(moduleId, "utf8"));
    const sorted = await super.sort(files);
    const rank = (file) => 2 * this.ctx.projects.indexOf(file.project) + Number(destroysClients(file));
    return sorted.toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    // Clients are vm contexts. They take long to start, so the files of a project share them.
    // Memory grows with each one that is discarded, and the long runs pass Node's usual limit.
    // Drawing makes much short-lived garbage, and a larger young generation saves a tenth of the time.
    // Each core has a worker, so collecting on further threads and compiling again what was flushed only cost time.
    execArgv: [
      "--experimental-vm-modules",
      "--disable-warning=ExperimentalWarning",
      "--max-old-space-size=6144",
      "--max-semi-space-size=128",
      "--single-threaded-gc",
      "--no-flush-bytecode",
    ],
    isolate: false,
    sequence: { sequencer: WarmClientsFirst },
    maxWorkers: Number(process.env.WORKERS ?? 2),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "unit", include: ["test/**/*.unit.test.js"] } },
      ...PAIRINGS.flatMap(projectsFor),
    ],
  },
});
