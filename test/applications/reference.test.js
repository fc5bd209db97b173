// docs/rules.md is made from the module's own text. `npm run docs` writes it anew.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { code, markdownTable } from "../support/markdown.js";
import { rulebookAt } from "../support/rulebook.js";
import { gm, PAIRING, REAL } from "../support/table.js";

const NOTHING_SET = { sets: {}, rules: {}, ownSets: [], ownRules: [] };
const INTRO =
  "This page is generated from the module's own text by `npm run docs`. Each entry states the rule's defaults. **Ours** marks a reading that this module chose where the four groups' rules are silent or unclear.";

let book;

const topicName = ({ id }) => gm.game.i18n.localize(`HOUSERULES.topics.${id}`);

function link(rule) {
  const name = book.ruleName(rule.id);
  const anchor = name.toLowerCase().replace(/[^\w -]/g, "");
  return `[${name}](#${anchor.replaceAll(" ", "-")})`;
}

function valuesOf(rule, key, spec) {
  if (spec.type === "number") return `${spec.min} to ${spec.max}${spec.step ? `, in steps of ${spec.step}` : ""}`;
  if (spec.type === "formula") return spec.fixed ? "A formula without dice" : "A formula";
  if (spec.type !== "choice") return { boolean: "`true`, `false`", text: "Text" }[spec.type];
  return spec.choices.map((choice) => `${code(choice)}: ${book.optionText(rule, key, choice)}`).join("; ");
}

function optionRow(rule, [key, spec]) {
  const only = spec.variants ? ` (with ${spec.variants.map(code).join(" or ")})` : "";
  return [code(key), book.optionLabel(rule, key) + only, code(spec.initial), valuesOf(rule, key, spec)];
}

/** A set's name, with the options that it changes. */
function setWithOptions(set, rule) {
  const options = Object.entries(book.holdingOf(set, rule).options ?? {});
  const changes = options.map(([key, value]) => `${code(key)}: ${code(value)}`).join(", ");
  return book.setName(set) + (changes && ` (${changes})`);
}

function entry(rule) {
  const { id, spec } = rule;
  const state = book.resolve(rule, NOTHING_SET);
  const lines = (part) => book.linesOf(rule, part, state);
  const labelled = (label, part) => (lines(part).length ? `**${label}:** ${lines(part).join(" ")}` : "");
  const sets = book.SETS.filter((set) => book.holdingOf(set, rule));
  const variantLine = (variant) => {
    const holders = sets.filter((set) => book.holdingOf(set, rule).variant === variant).map(book.setName);
    const name = book.variantName(id, variant) + (holders.length ? ` (${holders.join(", ")})` : "");
    return `- Variant ${code(variant)}, ${name}: ${book.variantText(rule, { ...state, variant })}`;
  };
  return [
    `### ${book.ruleName(id)}`,
    `${code(id)} · ${sets.map((set) => setWithOptions(set, rule)).join(", ") || "In no set"}`,
    book.summaryOf(rule, state),
    ...lines("details"),
    [...(spec.variants ?? []).map(variantLine), ...lines("ours").map((line) => `- **Ours:** ${line}`)].join("\n"),
    labelled("How", "howTo"),
    labelled("For the GM", "forGM"),
    markdownTable(
      ["Option", "Label", "Default", "Values"],
      Object.entries(rule.optionSpecs).map((option) => optionRow(rule, option)),
    ),
  ];
}

test.runIf(!REAL && PAIRING === "13+5.3")("the rule reference is the module's own text", async () => {
  book = await rulebookAt(gm);
  const page = [
    "# The rules",
    INTRO,
    markdownTable(
      ["Topic", "Rules"],
      book.TOPICS.map((topic) => [topicName(topic), topic.rules.map(link).join(", ")]),
    ),
    ...book.TOPICS.flatMap((topic) => [`## ${topicName(topic)}`, ...topic.rules.flatMap(entry)]),
  ];
  const options = { ...(await resolveConfig("docs/rules.md")), parser: "markdown" };
  await expect(await format(page.filter(Boolean).join("\n\n"), options)).toMatchFileSnapshot("../../docs/rules.md");
});
