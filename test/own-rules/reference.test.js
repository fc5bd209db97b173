// docs/vocabulary.md is made from the registries. `npm run docs` writes it anew.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { code, markdownTable } from "../support/markdown.js";
import { rulebookAt } from "../support/rulebook.js";
import { gm, PAIRING, REAL } from "../support/table.js";

const INTRO =
  "The words in which [a rule of your own](own-rules.md) is written, generated from the module by `npm run docs`. A fact or an effect fits a trigger that gives all that it needs.";

/** Longer lists come from the system, such as its statuses and skills. */
const MOST_CHOICES = 8;

const KINDS = {
  item: "an item's name, identifier or `type:identifier`",
  RollTable: "a roll table's name or UUID",
  ActiveEffect: "an effect's name or UUID",
  Macro: "a macro, which can only be picked in the form",
};

const codes = (list = []) => list.map(code).join(", ");

function choicesOf({ choices }) {
  const values = Object.keys(choices?.() ?? {});
  return values.length > MOST_CHOICES ? `such as ${codes(values.slice(0, 2))}` : codes(values);
}

function fieldText([key, field]) {
  if (field.type === "effects") return `${code(key)}: a list of effects`;
  const values =
    field.type === "number"
      ? `${field.min} to ${field.max}`
      : choicesOf(field) || (KINDS[field.documentName ?? field.type] ?? field.type);
  return `${code(key)}: ${values}${field.initial === "" ? "" : ` (default ${code(field.initial)})`}`;
}

test.runIf(!REAL && PAIRING === "13+5.3")("the reference of the vocabulary is the registries' own", async () => {
  const book = await rulebookAt(gm);
  book.findRule("maximum-potions").spec.init();
  const rows = (registry, row) => [...registry.values()].map((entry) => [code(entry.id), ...row(entry)]);
  const page = [
    "# Triggers, facts and effects",
    INTRO,
    "## Triggers",
    markdownTable(
      ["`when`", "In words", "Gives"],
      rows(book.triggers, (trigger) => [book.triggerLabel(trigger), trigger.gives.join(", ")]),
    ),
    "## Facts",
    markdownTable(
      ["`k`", "In words", "Type", "Needs"],
      rows(book.facts, (fact) => [
        book.factLabel(fact),
        [fact.type, choicesOf(fact)].filter(Boolean).join(": "),
        fact.needs?.join(", ") ?? "",
      ]),
    ),
    markdownTable(
      ["Type", "Comparisons, `o`"],
      Object.entries(book.COMPARISONS).map(([type, comparisons]) => [type, codes(comparisons)]),
    ),
    `With no \`o\`, a comparison is \`exact\`. With no \`k\`, \`o\` is one of ${codes(book.GROUP_OPERATORS)} and \`v\` a list of conditions, or \`o\` is \`NOT\` and \`v\` one condition.`,
    "## Effects",
    markdownTable(
      ["`do`", "In words", "Fields", "Needs"],
      rows(book.effects, (effect) => [
        book.effectLabel(effect),
        Object.entries(effect.fields).map(fieldText).join("; "),
        effect.needs?.join(", ") ?? "",
      ]),
    ),
  ];
  const options = { ...(await resolveConfig("docs/vocabulary.md")), parser: "markdown" };
  await expect(await format(page.join("\n\n"), options)).toMatchFileSnapshot("../../docs/vocabulary.md");
});
