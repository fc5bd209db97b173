import terser from "@rollup/plugin-terser";
import typescript from "@rollup/plugin-typescript";

export default {
  input: "src/main.ts",
  output: {
    dir: "dist",
    entryFileNames: "house-rules-5e.mjs",
    chunkFileNames: "[name].mjs",
    format: "es",
    sourcemap: true,
  },
  plugins: [
    // `npm run typecheck` checks the types; skipping that here keeps a build to seconds.
    typescript({ noCheck: true, types: [], outDir: "dist" }),
    // Foundry names an application's hooks after its class.
    terser({ keep_classnames: true }),
  ],
};
