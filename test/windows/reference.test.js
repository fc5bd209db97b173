// docs/rules.md is made from the module's own text, as the rule picker lists it. `npm run docs` writes it anew.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { gm, PAIRING, REAL } from "../support/table.js";

const t = (key) => gm.game.i18n.localize(`HOUSERULES.${key}`);
const lines = (key) => (gm.game.i18n.has(`HOUSERULES.${key}`) ? t(key).split("\n") : []);
const anchor = (name) =>
  name
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function optionLine(row) {
  const control = gm.get("input, select", row);
  const shown = { checkbox: control.checked ? "yes" : "no", "select-one": control.selectedOptions?.[0]?.textContent };
  return `- Option \`${row.dataset.option}\`: ${gm.text("span", row)} (${shown[control.type] ?? control.value})`;
}

function entry(element) {
  const id = element.dataset.rule;
  const { sets } = gm.api.rules().find((rule) => rule.id === id);
  const variants = gm.all('[data-hr-action="variant"] option', element);
  return [
    `### ${t(`${id}.name`)}`,
    `\`${id}\` · ${sets.map((set) => t(`sets.${set}.name`)).join(", ")}`,
    t(`${id}.summary`),
    ...lines(`${id}.details`),
    [
      ...variants.map(
        ({ value, textContent }) => `- Variant \`${value}\`, ${textContent}: ${t(`${id}.variants.${value}.text`)}`,
      ),
      ...lines(`${id}.ours`).map((line) => `- **Ours:** ${line}`),
      ...gm.all("[data-option]", element).map(optionLine),
    ].join("\n"),
    `**How:** ${lines(`${id}.howTo`).join(" ")}`,
  ];
}

test.runIf(!REAL && PAIRING === "13+5.3")("the rule reference is the module's own text", async () => {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  await gm.do(gm.api.openPicker());
  const topics = gm
    .all("#house-rules-picker [data-topic]")
    .map((topic) => ({ name: gm.text("h3", topic), rules: gm.all(".hr-rule", topic) }));
  const names = (rules) => rules.map(({ dataset }) => t(`${dataset.rule}.name`));
  const page = [
    "# The rules",
    "This page is generated from the module's own text by `npm run docs`. **Ours** marks a reading that this module chose where the four groups' rules are silent or unclear. An option's default is in brackets.",
    [
      "| Topic | Rules |",
      "| --- | --- |",
      ...topics.map(
        ({ name, rules }) =>
          `| ${name} | ${names(rules)
            .map((rule) => `[${rule}](#${anchor(rule)})`)
            .join(", ")} |`,
      ),
    ].join("\n"),
    ...topics.flatMap(({ name, rules }) => [`## ${name}`, ...rules.flatMap(entry)]),
  ].join("\n\n");
  await expect(
    await format(page, { ...(await resolveConfig("docs/rules.md")), parser: "markdown" }),
  ).toMatchFileSnapshot("../../docs/rules.md");
});
