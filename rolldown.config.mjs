import { defineConfig } from "rolldown";
import { mergeSources } from "./scripts/merge-sources.mjs";

export default defineConfig({
  input: "src/main.ts",
  plugins: [mergeSources()],
  checks: { circularDependency: true },
  onLog: (level, log, print) => print(log.code === "CIRCULAR_DEPENDENCY" ? "error" : level, log),
  // What a window shares with the rules stays in the entry script, so that start-up fetches one script.
  preserveEntrySignatures: "allow-extension",
  optimization: { inlineConst: { mode: "all", pass: 3 } },
  output: {
    dir: "dist",
    cleanDir: true,
    entryFileNames: "house-rules-5e.mjs",
    chunkFileNames: "[name]-[hash].mjs",
    sourcemap: true,
    comments: false,
    // Foundry names an application's hooks after its class.
    minify: {
      mangle: { keepNames: { class: true, function: false } },
      compress: { keepNames: { class: true, function: false } },
    },
  },
});
