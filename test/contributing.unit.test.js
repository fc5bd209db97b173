import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const page = readFileSync("docs/contributing.md", "utf8");

test("the list of events has every event of src/core and src/game", () => {
  const source = readdirSync("src", { recursive: true })
    .filter((path) => /^(core|game)\b.*\.ts$/.test(path))
    .map((path) => readFileSync(`src/${path}`, "utf8"))
    .join("\n");
  const definitions = source.matchAll(
    /^export const (\w+)(?:: \w*GameEvent\b| = (?:new GameEvent|hookEvent|renderEvent)\b)/gm,
  );
  const events = [...definitions].map(([, name]) => name);
  expect(events).toContain("beforeD20");
  expect(events.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("the example rule compiles", { timeout: 180_000 }, () => {
  const [, example, name] = page.match(/```ts\n(\/\/ (\S+)\n.*?)```/s);
  const path = resolve(name);
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("."));
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === path ? example : ts.sys.readFile(file));
  const program = ts.createProgram([...fileNames, path], options, host);
  const file = program.getSourceFile(path);
  const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});
