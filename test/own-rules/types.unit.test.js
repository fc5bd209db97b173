import ts from "typescript";
import { expect, test } from "vitest";

// Foundry's globals are left untyped, as a module that has no types of Foundry would have them.
const GLOBALS = "test/fixtures/lantern-module/globals.d.ts";

test("a module that registers one of each thing is right by the shipped types", () => {
  const options = { allowJs: true, checkJs: true, strict: true, noEmit: true, types: [], lib: ["lib.es2020.d.ts"] };
  const program = ts.createProgram(["test/fixtures/lantern-module/main.mjs", GLOBALS], options);
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  expect(faults).toEqual([]);
});
