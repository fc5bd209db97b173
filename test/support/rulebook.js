// The rules' definitions and their wording, which the built module keeps to itself.
import { fileURLToPath } from "node:url";
import { rolldown } from "rolldown";
import { mergedStrings, mergeSources } from "../../scripts/merge-sources.mjs";

const ENTRY = fileURLToPath(new URL("../../src/rulebook-for-tests.ts", import.meta.url));
const ENTRY_SOURCE = `
  import { setTopic } from "./core/rules/rule";
  import { TOPICS } from "./rules";
  TOPICS.forEach(setTopic);
  export { TOPICS };
  export { SETS } from "./rules/sets";
  export { resolveRule as resolve } from "./core/rules/resolve";
  export { findRule, ruleName } from "./core/rules/rule";
  import "./own-rules";
  export * from "./own-rules/format";
  export * from "./own-rules/sentence";
  export * from "./own-rules/vocabulary";
  export { setEntryOf as holdingOf, setName } from "./core/rules/sets";
  export * from "./applications/rule-text";
  export * from "./applications/rule-form/effect-labels";
`;

const SOURCES = { [ENTRY]: ENTRY_SOURCE, "virtual:window-strings": "export default {};" };

const entry = {
  resolveId: (id) => (id in SOURCES ? id : null),
  load: (id) => SOURCES[id],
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
  seat.foundry.utils.mergeObject(seat.game.i18n.translations, seat.scope.structuredClone(mergedStrings()));
  return seat.scope.eval(`(() => { ${code}; return rulebook; })()`);
}
