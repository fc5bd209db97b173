// Finds the errors that prevent saving a rule, each with the field that it is in. `readRule` validates again on save.
import { formulaErrorIn, isValid, type Field } from "../../foundry/fields";
import { t } from "../../foundry/text";
import { factsIn, LIMIT_TIMES, usesTarget, type Condition } from "../../own-rules/format";
import { rollValueError } from "../../own-rules/formulas";
import { effectLabel, factLabel, fieldLabel } from "../../own-rules/sentence";
import {
  effectFits,
  effects,
  effectsIn,
  facts,
  fitsTrigger,
  givenLater,
  isImmediate,
  paramsOf,
  type EffectData,
  type EffectField,
  type Given,
} from "../../own-rules/vocabulary";
import { ruleFromDraft, givesOf, rowOf, type Draft } from "./draft";
import { asHeading } from "./editor-view";

export interface FormError {
  at: string;
  /** The field's name, unless the message already contains it. */
  part?: string;
  problem: string;
  isWrongValue?: boolean;
}

const atPath = (path: string): string => `[data-path="${path}"]`;

const atRow = (list: string, index: number): string => `.hr-part[data-list="${list}"][data-index="${index}"]`;

const rangeProblem = (value: unknown, field: Field & { type: "number" }): string | undefined =>
  isValid(field, value) ? undefined : t("form.outOfRange", { min: field.min, max: field.max });

/** `hasTarget` is true if the target's values are available where the effect is evaluated. */
function fieldProblem(field: EffectField, value: unknown, gives: Given[], hasTarget: boolean): string | undefined {
  const text = String(value);
  if (!fitsTrigger(field, gives) && "initial" in field && value !== field.initial) return t("form.choiceMisfit");
  if (field.type === "number") return rangeProblem(value, field);
  if (field.required && !text.trim()) return t("form.empty");
  if (field.type !== "formula") return undefined;
  if (usesTarget(text) && !hasTarget) return t("form.noTarget");
  return formulaErrorIn(field, text) ?? rollValueError(text, gives);
}

/** `gives` is what the trigger gives, and `left` is the part of it that nested effects still have. */
function effectErrors(list: EffectData[] = [], path: string, gives: Given[], left = gives): FormError[] {
  return list.flatMap((data, index): FormError | FormError[] => {
    const effect = effects.get(data.do);
    if (!effect) return [];
    if (!effectFits(effect, left))
      return { at: atRow(path, index), problem: t("form.misfit", { part: effectLabel(effect) }) };
    const params = paramsOf(data);
    const hasTarget = gives.includes("target") && !isImmediate(effect, left);
    return Object.entries(effect.fields).flatMap(([key, field]): FormError | FormError[] => {
      const place = `${path}.${index}.${key}`;
      if (field.type === "effects") return effectErrors(effectsIn(data, key), place, gives, givenLater(gives));
      const problem = fieldProblem(field, params[key], gives, hasTarget);
      return problem
        ? { problem, at: atPath(place), part: `${effectLabel(effect)}, ${fieldLabel(effect, key).toLowerCase()}` }
        : [];
    });
  });
}

function conditionErrors(condition: Condition, index: number, gives: Given[]): FormError[] {
  const [at, row] = [atRow("if", index), rowOf(condition)];
  const used = factsIn(condition).flatMap((id) => facts.get(id) ?? []);
  const misfit = used.find((fact) => !fitsTrigger(fact, gives));
  if (misfit) return [{ at, problem: t("form.misfit", { part: asHeading(factLabel(misfit)) }) }];
  const isEmpty = row && ![row.value].flat().join("");
  return isEmpty && used[0]
    ? [{ at: `${at} [data-as]`, part: asHeading(factLabel(used[0])), problem: t("form.empty") }]
    : [];
}

export function errorsOf(draft: Draft): FormError[] {
  const gives = givesOf(draft);
  const { when, limit, then, else: otherwise } = ruleFromDraft(draft);
  const limitProblem = limit && rangeProblem(limit.times, LIMIT_TIMES);
  const doesNothing = when && !then && !otherwise;
  return [
    ...(draft.name.trim() ? [] : [{ at: atPath("name"), part: t("form.name"), problem: t("form.empty") }]),
    ...(draft.if ?? []).flatMap((condition, index) => conditionErrors(condition, index, gives)),
    ...(limitProblem ? [{ at: atPath("limit.times"), part: t("form.often.label"), problem: limitProblem }] : []),
    ...[...effectErrors(then, "then", gives), ...effectErrors(otherwise, "else", gives)].map((error) => ({
      ...error,
      isWrongValue: true,
    })),
    ...(doesNothing ? [{ at: '.hr-adder[data-list="then"]', problem: t("form.noEffect") }] : []),
  ];
}

export const errorText = ({ part, problem }: FormError): string =>
  part ? t("form.fault", { part, problem }) : problem;

/** Marks the fields in place, because re-rendering them would interrupt the user's typing. */
export function markErrors(form: HTMLElement, errors: FormError[]): void {
  for (const old of form.querySelectorAll(".hr-field-fault")) old.remove();
  for (const field of form.querySelectorAll("[aria-invalid]"))
    for (const attribute of ["aria-invalid", "aria-describedby"]) field.removeAttribute(attribute);
  for (const [index, { at, problem }] of errors.entries()) {
    const field = form.querySelector(at);
    const id = `${form.id}-fault-${index}`;
    const message = Object.assign(form.ownerDocument.createElement("p"), {
      id,
      className: "hr-bad hr-field-fault",
      textContent: problem,
    });
    field?.closest(".hr-part, .hr-line, .hr-adder")?.after(message);
    if (!field?.matches("input, select")) continue;
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", id);
  }
}
