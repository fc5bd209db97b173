import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/release/*.test.js"],
    execArgv: ["--experimental-vm-modules", "--disable-warning=ExperimentalWarning"],
    // `npm pack` rebuilds dist/, which the other files read.
    fileParallelism: false,
    // An install from git installs the toolchain and builds.
    testTimeout: 600_000,
  },
});
