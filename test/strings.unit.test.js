// lang/en/ against the source. A key that is put together at run time is also checked there: the stand-in fails a
// scenario that asks for a string which is missing.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const TAKES_A_KEY = ["t", "refuse", "stringKey"];

const textsIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));

const keysOf = (strings) =>
  Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? key : keysOf(value).map((rest) => `${key}.${rest}`),
  );

const branchesOf = (node) =>
  ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse].flatMap(branchesOf) : [node];

/** `words` is every literal and name in the source, `asked` the keys written out, `built` those with gaps in them. */
function readSource() {
  const found = { words: new Set(), asked: [], built: [] };
  const visit = (node) => {
    if (ts.isStringLiteral(node) || ts.isIdentifier(node))
      for (const word of [node.text, ...node.text.split(".")]) found.words.add(word);
    if (ts.isTemplateExpression(node)) for (const word of node.head.text.split(".")) found.words.add(word);
    if (ts.isCallExpression(node) && TAKES_A_KEY.includes(node.expression.text))
      for (const key of branchesOf(node.arguments[0])) {
        if (ts.isStringLiteral(key)) found.asked.push(key.text);
        if (!ts.isTemplateExpression(key)) continue;
        const parts = [key.head, ...key.templateSpans.map(({ literal }) => literal)].map(({ text }) => text);
        // A gap can stand for several levels, unless the key has no words of its own.
        const gap = /\w/.test(parts.join("")) ? "(.+)" : "([^.]+)";
        found.built.push(new RegExp(`^${parts.map((part) => part.replaceAll(".", "\\.")).join(gap)}$`));
      }
    ts.forEachChild(node, visit);
  };
  for (const text of textsIn("src")) visit(ts.createSourceFile("source.ts", text, ts.ScriptTarget.Latest));
  return found;
}

const keys = textsIn("lang/en").flatMap((text) => keysOf(JSON.parse(text).HOUSERULES));
const { words, asked, built } = readSource();
const inTemplates = textsIn("templates").flatMap((text) => text.match(/(?<=HOUSERULES\.)[\w.-]+/g) ?? []);

test("no string is missing", () => {
  // Some keys are handed on before they are looked up.
  const groups = new Set(keys.filter((key) => key.includes(".")).map((key) => key.split(".")[0]));
  const handedOn = [...words].filter((word) => /^[\w-]+(\.[\w-]+)+$/.test(word) && groups.has(word.split(".")[0]));
  expect(asked.length).toBeGreaterThan(0);
  expect([...asked, ...handedOn, ...inTemplates].filter((key) => !keys.includes(key))).toEqual([]);
});

test("no string is unused", () => {
  const fits = (key, pattern) =>
    pattern
      .exec(key)
      ?.slice(1)
      .flatMap((gap) => gap.split("."))
      .every((gap) => /^\d+$/.test(gap) || words.has(gap) || words.has(gap.replace(/^(before|after)-/, "")));
  const isUsed = (key) =>
    [...asked, ...inTemplates].includes(key) ||
    (key.includes(".") && words.has(key)) ||
    built.some((pattern) => fits(key, pattern));
  expect(keys.filter((key) => !isUsed(key))).toEqual([]);
});

test("no template has words of its own", () => {
  const labels = /\b(?:aria-label|title|placeholder|alt|data-tooltip[\w-]*)="([^"]*)"/g;
  const ownWords = textsIn("templates").flatMap((template) => {
    const html = template.replace(/{{!--.*?--}}|{{.*?}}+|<style>.*?<\/style>/gs, "");
    const texts = [html.replace(/<[^>]*>/g, " "), ...[...html.matchAll(labels)].map(([, label]) => label)];
    return texts.join(" ").match(/[a-z]+/gi) ?? [];
  });
  expect(ownWords).toEqual([]);
});
