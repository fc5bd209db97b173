// The rules' definitions and their wording, which the built module keeps to itself.
import { fileURLToPath } from "node:url";
import { rolldown } from "rolldown";
import { mergeSources } from "../../scripts/merge-sources.mjs";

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

const entry = {
  resolveId: (id) => (id === ENTRY ? id : null),
  load: (id) => (id === ENTRY ? ENTRY_SOURCE : null),
};

async function bundle() {
  const built = await rolldown({
    input: ENTRY,
    plugins: [entry, mergeSources()],
    treeshake: false,
    logLevel: "silent",
  });
  const { output } = await built.generate({ format: "iife", name: "rulebook", codeSplitting: false });
  return output[0].code;
}

let code;

/** A second copy of the rulebook in a seat's client. None of its rules is started. */
export async function rulebookAt(seat) {
  code ??= await bundle();
  return seat.scope.eval(`(() => { ${code}; return rulebook; })()`);
}
