// The rule that is being written, and the changes that the form's controls make to it. It may be unfinished.
import { AMONG, COMPARISONS, OWN_PREFIX, type Condition, type RuleData } from "../../data-rules/format";
import { ownRuleData } from "../../data-rules/own-rules";
import { effects, facts, triggers, type EffectData, type Fact, type Given } from "../../data-rules/vocabulary";
import { read } from "../../foundry/lookup";

/** It gets its id when it is first saved. */
export type Draft = Omit<RuleData, "id"> & { id?: string };

/** One comparison, which the form shows as a row. */
export interface Row {
  fact: string;
  comparison: string;
  isNegated: boolean;
  value: unknown;
}

export const givesOf = ({ when }: Draft): Given[] => triggers.get(when ?? "")?.gives ?? ["item"];

/** Undefined for a group of conditions, which only a pasted rule can have. */
export function rowOf(condition: Condition): Row | undefined {
  const isNegated = condition.o === "NOT";
  const { k, o = "exact", v } = isNegated ? (condition.v as Condition) : condition;
  return k ? { fact: k, comparison: o, isNegated, value: v } : undefined;
}

export function conditionOf({ fact, comparison, isNegated, value }: Row): Condition {
  const plain = { k: fact, o: comparison, v: value };
  return isNegated ? { o: "NOT", v: plain } : plain;
}

function firstValue({ type, choices }: Fact): unknown {
  if (type === "boolean") return true;
  return type === "number" ? 1 : (Object.keys(choices?.() ?? {})[0] ?? "");
}

export function newCondition(id: string): Condition[] {
  const fact = facts.get(id);
  return fact ? [{ k: id, o: COMPARISONS[fact.type][0], v: firstValue(fact) }] : [];
}

/** The value goes along when a comparison with one value becomes one with several, or back. */
export function withComparison(row: Row, chosen: string): Row {
  const comparison = chosen.replace("not ", "");
  const values = [row.value].flat();
  return {
    ...row,
    comparison,
    isNegated: chosen !== comparison,
    value: AMONG.includes(comparison) ? values : values[0],
  };
}

export function newEffect(id: string): EffectData {
  const data: EffectData = { do: id };
  for (const [key, field] of Object.entries(effects.get(id)?.fields ?? {}))
    if (field.required && field.type !== "effects") data[key] = field.initial;
  return data;
}

/** The list at a dotted path, made if it is not there yet. */
export function listAt<Entry>(draft: Draft, path: string): Entry[] {
  if (!Array.isArray(read(draft, path))) foundry.utils.setProperty(draft, path, []);
  return read(draft, path) as Entry[];
}

function freeId(name: string): string {
  const stem = OWN_PREFIX + (name.slugify({ strict: true }).slice(0, 60) || "rule");
  let id = stem;
  for (let count = 2; ownRuleData(id); count++) id = `${stem}-${count}`;
  return id;
}

/** Without what its kind of rule has no use for, and what was left empty. */
export function finished(draft: Draft): RuleData {
  const unused = draft.when ? ["items"] : ["for", "then", "else", "button"];
  const isKept = ([key, value]: [string, unknown]): boolean =>
    !unused.includes(key) && (Array.isArray(value) ? value.length > 0 : !!value);
  return {
    ...Object.fromEntries(Object.entries(draft).filter(isKept)),
    id: draft.id ?? freeId(draft.name),
    name: draft.name,
  };
}
