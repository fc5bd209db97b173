// A rule's words must follow its options. Every number is changed, and no default may be left in what people read.
import { expect, test } from "vitest";
import { rulebookAt } from "../support/rulebook.js";
import { ana, gm } from "../support/table.js";
import { listAll } from "./picker.js";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** By rule: the phrases whose number is the book's or the rule's own, and equals an option's default by chance. */
const NOT_AN_OPTION = { "basic-ammunition": ["bolts cost 5 cp"], "deaths-door": ["at least 10"] };

const numbersIn = (value) =>
  String(value)
    .match(/\d+(\.\d+)?/g)
    ?.map(Number) ?? [];
const isNumeric = ({ type }) => type === "number" || type === "formula";
const defaultsOf = (rule) =>
  Object.values(rule.optionSpecs)
    .filter(isNumeric)
    .flatMap(({ initial }) => numbersIn(initial));

/** A value that holds none of the rule's default numbers, if its range has one. */
function otherValue({ type, initial, min, max, step = 1, fixed }, defaults) {
  if (type === "formula") return fixed || !/d\d/.test(initial) ? "37" : "37d41";
  const values = [];
  for (let value = max; value >= min && values.length < 100; value -= step) values.push(value);
  return values.find((value) => !defaults.includes(value)) ?? values.find((value) => value !== initial);
}

/** Each variant; and each other choice of each option, one at a time. All have every number changed. */
function settingsOf(rule) {
  const specs = Object.entries(rule.optionSpecs);
  const changed = specs
    .filter(([, spec]) => isNumeric(spec))
    .map(([key, spec]) => [key, otherValue(spec, defaultsOf(rule))]);
  const usual = {
    ...Object.fromEntries(specs.map(([key, { initial }]) => [key, initial])),
    ...Object.fromEntries(changed),
  };
  const others = ({ type, initial, choices = [] }) =>
    type === "boolean" ? [!initial] : choices.filter((one) => one !== initial);
  const mixes = [usual, ...specs.flatMap(([key, spec]) => others(spec).map((value) => ({ ...usual, [key]: value })))];
  return (rule.spec.variants ?? [null]).flatMap((variant) => mixes.map((options) => ({ variant, options })));
}

/** Each stale number with the words around it. "One" is too common a word to tell by. */
function staleIn(text, rule, { options }) {
  const chosen = Object.values(options).flatMap(numbersIn);
  const stale = defaultsOf(rule).filter((number) => number && !chosen.includes(number));
  const forms = stale.flatMap((number) => [
    number,
    ...(number > 1 && NUMBER_WORDS[number] ? [NUMBER_WORDS[number]] : []),
  ]);
  if (!forms.length) return [];
  const checked = (NOT_AN_OPTION[rule.id] ?? []).reduce((rest, phrase) => rest.replaceAll(phrase, "…"), text);
  const pattern = new RegExp(`(?<![\\w.,])(${forms.join("|")})(?![a-ce-z\\d]|[.,]\\d)`, "gi");
  const around = ({ index }) => checked.slice(Math.max(0, index - 25), index + 30);
  return [...checked.matchAll(pattern)].map((match) => `${rule.id}: ${around(match)}`);
}

test("no part of a rule's text states a default that has been changed, in any variant or choice", async () => {
  const book = await rulebookAt(gm);
  const stale = book.TOPICS.flatMap(({ rules }) => rules).flatMap((rule) =>
    settingsOf(rule).flatMap((setting) => {
      const parts = ["summary", "details", "howTo", "forGM", "ours"].flatMap((part) =>
        book.linesOf(rule, part, setting),
      );
      const variant = setting.variant
        ? [book.variantName(rule.id, setting.variant), book.variantText(rule, setting)]
        : [];
      return [...parts, ...variant].flatMap((line) => staleIn(line, rule, setting));
    }),
  );
  expect([...new Set(stale)]).toEqual([]);
});

test("nor does the picker or the handout", async () => {
  const book = await rulebookAt(gm);
  const rules = book.TOPICS.flatMap((topic) => topic.rules).map((rule) => [rule, settingsOf(rule)[0]]);
  const overrides = rules.map(([{ id }, { options }]) => [id, { on: true, options }]);
  await gm.do(gm.api.configure({ rules: Object.fromEntries(overrides) }));
  await listAll();
  await ana.do(ana.api.openHandout());
  const stale = rules.flatMap(([rule, setting]) => {
    const shown = [gm.text(`.hr-rule[data-rule="${rule.id}"]`)];
    // Initiative slots keep swapping off, and so out of the handout.
    if (rule.id !== "swap-initiative") shown.push(ana.text(`.hr-entry[data-rule="${rule.id}"]`));
    for (const text of shown) expect(text).toContain(book.summaryOf(rule, setting));
    return shown.flatMap((text) => staleIn(text.replace(/\(\d+ changed\)/, ""), rule, setting));
  });
  expect([...new Set(stale)]).toEqual([]);
});
