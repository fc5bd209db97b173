import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const page = readFileSync("docs/contributing.md", "utf8");

test("the table of moments has every moment of src/play", () => {
  const source = readdirSync("src/play", { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(`src/play/${path}`, "utf8"))
    .join("\n");
  const definitions = source.matchAll(/^export const (\w+)(?:: \w*Moment\b| = (?:new Moment|relayed|drawn)\b)/gm);
  const moments = [...definitions].map(([, name]) => name);
  expect(moments).toContain("beforeD20");
  expect(moments.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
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
