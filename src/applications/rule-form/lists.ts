// The form's long lists of triggers, facts, effects and values. Each has groups, with the common choices first.
import { abilityLabel } from "../../dnd5e/d20-tests";
import { t } from "../../foundry/text";
import { factLabel, triggerLabel } from "../../own-rules/sentence";
import {
  allFacts,
  effectFits,
  effects,
  fitsTrigger,
  triggers,
  type Fact,
  type Given,
} from "../../own-rules/vocabulary";
import { effectLabel } from "./effect-labels";

export interface ListGroup {
  label: string;
  choices: { value: string; label: string; selected?: boolean }[];
}

const COMMON = {
  triggers: ["before-attack", "after-attack", "before-check", "after-d20", "takes-damage", "falls", "sheet-button"],
  facts: [
    "roll.natural",
    "roll.passed",
    "attack.ranged",
    "attack.melee",
    "damage.amount",
    "item.identifier",
    "self.statuses",
  ],
  effects: ["bonus", "advantage", "disadvantage", "change-damage", "succeed", "damage", "status", "ask", "note"],
};

/** Labels are written to be used inside a sentence, so a heading needs a capital and no comma. */
export const asHeading = (label: string): string => label.replace(/,$/, "").capitalize();

function grouped<Entry extends { id: string }>(
  entries: Entry[],
  common: string[],
  describe: (entry: Entry) => [group: string, label: string],
  chosen?: string,
): ListGroup[] {
  const groups = new Map<string, ListGroup["choices"]>([["common", []]]);
  const rank = ({ id }: Entry): number => (common.includes(id) ? common.indexOf(id) : common.length);
  for (const entry of entries.toSorted((a, b) => rank(a) - rank(b))) {
    const [own, label] = describe(entry);
    const group = common.includes(entry.id) ? "common" : own;
    groups.set(group, [
      ...(groups.get(group) ?? []),
      { value: entry.id, label: asHeading(label), selected: entry.id === chosen },
    ]);
  }
  return [...groups].flatMap(([group, choices]) =>
    choices.length ? { choices, label: t(`form.groups.${group}`) } : [],
  );
}

export const triggerGroups = (chosen: string | undefined): ListGroup[] =>
  grouped(
    [...triggers.values()],
    COMMON.triggers,
    (trigger) => [trigger.group ?? "other", triggerLabel(trigger)],
    chosen,
  );

function describeFact(fact: Fact): [string, string] {
  const group = fact.id.includes("counter.") ? "counter" : fact.id.split(".")[0];
  return [fact.label ? "other" : (group ?? ""), factLabel(fact)];
}

const factsFor = (gives: Given[]): Fact[] => allFacts().filter((fact) => fitsTrigger(fact, gives));

export const factGroups = (gives: Given[]): ListGroup[] => grouped(factsFor(gives), COMMON.facts, describeFact);

export function effectGroups(gives: Given[]): ListGroup[] {
  const offered = [...effects.values()].filter((effect) => effectFits(effect, gives));
  return grouped(offered, COMMON.effects, (effect) => [effect.group ?? "other", effectLabel(effect)]);
}

/** Returns what a formula can use: the facts that are numbers, and the usual parts of dnd5e's roll data. */
export function valueGroups(gives: Given[], { withCounters = true } = {}): ListGroup[] {
  const numbers = factsFor(gives).filter(
    ({ type, id }) => type === "number" && (withCounters || !id.includes("counter.")),
  );
  const modifiers = Object.keys(CONFIG.DND5E.abilities).map((id) => ({
    value: `abilities.${id}.mod`,
    label: t("form.values.modifier", { ability: abilityLabel(id) }),
  }));
  const choices = [
    { value: "prof", label: t("form.values.prof") },
    ...(gives.includes("item") ? [{ value: "mod", label: t("form.values.mod") }] : []),
    { value: "attributes.spell.dc", label: t("form.values.spellDC") },
    ...modifiers,
  ];
  const common = ["damage.amount", "healing.amount", "choice.value", "roll.margin"];
  return [...grouped(numbers, common, describeFact), { choices, label: t("form.groups.bonuses") }];
}

/** Hides the options that lack any of the typed words, and returns the first that is left. */
export function filterOptions(select: HTMLSelectElement, typed: string): HTMLOptionElement | undefined {
  const words = typed.toLowerCase().split(/\s+/);
  const options = [...select.options];
  for (const option of options) {
    const text = `${option.text} ${option.value}`.toLowerCase();
    // Safari shows hidden options, so they are disabled too.
    option.hidden = option.disabled = !words.every((word) => text.includes(word));
  }
  for (const group of select.querySelectorAll("optgroup")) group.hidden = !group.querySelector("option:enabled");
  return options.find(({ hidden }) => !hidden);
}

/** A value replaces the selection or a plain number. Otherwise it is added at the end of the formula. */
export function insertValue(input: HTMLInputElement, path: string): void {
  const { value } = input;
  const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
  if (/^[-+]?\d*$/.test(value.trim())) input.value = `${value.trim().startsWith("-") ? "-" : ""}@${path}`;
  else if (end > 0 && start < value.length) input.setRangeText(`@${path}`, start, end, "end");
  else input.value = `${value.trimEnd()}${/[-+*/(,]\s*$/.test(value) ? " " : " + "}@${path}`;
}
