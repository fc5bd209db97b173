// The rules' definitions and their wording, which the built module keeps to itself.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { rollup } from "rollup";
import ts from "typescript";

const ENTRY = fileURLToPath(new URL("../../src/rulebook-for-tests.ts", import.meta.url));
const ENTRY_SOURCE = `
  import { setTopic } from "./rulebook/rule";
  import { TOPICS } from "./rules";
  TOPICS.forEach(setTopic);
  export { TOPICS };
  export { SETS } from "./rules/sets";
  export { resolve } from "./rulebook/resolve";
  export { findRule, ruleName } from "./rulebook/rule";
  import "./data-rules";
  export * from "./data-rules/format";
  export * from "./data-rules/sentence";
  export * from "./data-rules/vocabulary";
  export { holdingOf, setName } from "./rulebook/sets";
  export * from "./rulebook/wording";
`;

const compilerOptions = { target: "es2022", module: "esnext" };

/** Unlike the build's plugin, it checks no types. */
const stripTypes = {
  resolveId: (id, importer) =>
    importer ? [`${id}.ts`, `${id}/index.ts`].map((path) => resolve(dirname(importer), path)).find(existsSync) : id,
  load: (id) => (id === ENTRY ? ENTRY_SOURCE : null),
  transform: (source) => ts.transpileModule(source, { compilerOptions }).outputText,
};

async function bundle() {
  const built = await rollup({ input: ENTRY, plugins: [stripTypes], treeshake: false, logLevel: "silent" });
  const { output } = await built.generate({ format: "iife", name: "rulebook", inlineDynamicImports: true });
  return output[0].code;
}

let code;

/** A second copy of the rulebook in a seat's client. None of its rules is started. */
export async function rulebookAt(seat) {
  code ??= await bundle();
  return seat.scope.eval(`(() => { ${code}; return rulebook; })()`);
}
