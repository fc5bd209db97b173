// Finds the errors that prevent saving a rule, each with the field that it is in. `readRule` validates again on save.
import { isValid, type Field } from "../../foundry/fields";
import { t } from "../../foundry/text";
import { factsIn, formulasOfCondition } from "../../own-rules/conditions";
import {
  CHOICE_BOUND,
  COUNTER_AMOUNT,
  DEFAULT_NEAR,
  LIMIT_TIMES,
  NEAR_FEET,
  rangeOfChoice,
  type Condition,
  type CounterData,
  type RuleData,
  type StatusData,
} from "../../own-rules/format";
import {
  conditionFormulaError,
  counterFormulaError,
  effectFormulaError,
  isFormula,
  lacksTargetFor,
  rollValueError,
  settingFormulaError,
} from "../../own-rules/formula-errors";
import { isImagePath } from "../../own-rules/reading/declarations";
import { givenToConditions, scopeOfEffect, scopeOfNested, scopeOfRule, type EffectScope } from "../../own-rules/scope";
import { factLabel } from "../../own-rules/sentence";
import {
  effectFits,
  effects,
  effectsIn,
  findFact,
  fitsTrigger,
  paramsOf,
  valueFits,
  type EffectData,
  type EffectField,
  type Given,
} from "../../own-rules/vocabulary";
import { conditionsOf, conditionsPathOf, rowOf, ruleFromDraft, type Draft } from "./draft";
import { effectLabel, fieldLabel } from "./effect-labels";
import { asHeading } from "./lists";

export interface FormError {
  at: string;
  /** The field's name, unless the message already contains it. */
  part?: string;
  problem: string;
  isWrongValue?: boolean;
}

const atPath = (path: string): string => `[data-path="${path}"]`;

const atRow = (list: string, index: number): string => `.hr-part[data-list="${list}"][data-index="${index}"]`;

function amountProblem(
  value: unknown,
  field: Field & { type: "number" },
  errorIn: (formula: string) => string | undefined,
): string | undefined {
  if (isFormula(value)) return errorIn(value);
  return isValid(field, value) ? undefined : t("form.outOfRange", { min: field.min, max: field.max });
}

const emptyProblem = (value: unknown): string | undefined => (String(value ?? "").trim() ? undefined : t("form.empty"));

function fieldProblem(field: EffectField & Field, value: unknown, scope: EffectScope): string | undefined {
  const errorIn = (formula: string): string | undefined =>
    lacksTargetFor(formula, scope)
      ? t("form.noTarget")
      : (effectFormulaError(field, formula, scope) ?? rollValueError(formula, scope.values));
  if (!valueFits(field, value, scope.gives)) return t("form.choiceMisfit");
  if (field.type === "number") return amountProblem(value, field, errorIn);
  if (field.required && emptyProblem(value)) return t(field.type === "choice" ? "form.declared.first" : "form.empty");
  if (field.type === "choice" && !isValid(field, value)) return t("form.choiceMisfit");
  return field.type === "formula" ? errorIn(String(value).trim()) : undefined;
}

function effectErrors(list: EffectData[] = [], path: string, outer: EffectScope): FormError[] {
  return list.flatMap((data, index): FormError | FormError[] => {
    const effect = effects.get(data.do);
    if (!effect) return [];
    if (!effectFits(effect, outer.gives))
      return { at: atRow(path, index), problem: t("form.misfit", { part: effectLabel(effect) }) };
    const [params, scope] = [paramsOf(data), scopeOfEffect(data, outer)];
    return Object.entries(effect.fields).flatMap(([key, field]): FormError | FormError[] => {
      const place = `${path}.${index}.${key}`;
      if (field.type === "effects") return effectErrors(effectsIn(data, key), place, scopeOfNested(scope));
      const problem = fieldProblem(field, params[key], scope);
      return problem
        ? { problem, at: atPath(place), part: `${effectLabel(effect)}, ${fieldLabel(effect, key).toLowerCase()}` }
        : [];
    });
  });
}

function conditionErrors(condition: Condition, at: string, gives: Given[]): FormError[] {
  const row = rowOf(condition);
  const used = factsIn(condition).map((id) => findFact(id) ?? id);
  const misfit = used.find((fact) => typeof fact === "string" || !fitsTrigger(fact, gives));
  if (misfit)
    return [
      { at, problem: t("form.misfit", { part: typeof misfit === "string" ? misfit : asHeading(factLabel(misfit)) }) },
    ];
  const fact = findFact(row?.fact ?? "");
  if (!row || !fact) return [];
  const [formula] = formulasOfCondition(condition);
  const isEmpty = emptyProblem([row.value].flat().join(""));
  const problem = isEmpty ?? (formula && (conditionFormulaError(formula, gives) ?? rollValueError(formula, gives)));
  return problem ? [{ problem, at: `${at} [data-as]`, part: asHeading(factLabel(fact)), isWrongValue: !isEmpty }] : [];
}

type Checked = [path: string, part: string, problem: string | false | undefined];

function declarationProblems({ counters = [], statuses: own = [] }: RuleData): Checked[] {
  const ofCounter = (counter: CounterData, index: number): Checked[] => [
    [`counters.${index}.name`, t("form.name"), emptyProblem(counter.name)],
    ...(["max", "start"] as const).map((key): Checked => [
      `counters.${index}.${key}`,
      `${counter.name}, ${t(`form.declared.${key}`).toLowerCase()}`,
      counter[key] !== undefined &&
        amountProblem(
          counter[key],
          COUNTER_AMOUNT,
          (formula) => counterFormulaError(formula, counter.per) ?? rollValueError(formula, []),
        ),
    ]),
  ];
  const ofStatus = ({ name, icon }: StatusData, index: number): Checked[] => [
    [`statuses.${index}.name`, t("form.name"), emptyProblem(name)],
    [`statuses.${index}.icon`, name, !!icon && !isImagePath(icon.trim()) && t("form.declared.notAnImage")],
  ];
  return [...counters.flatMap(ofCounter), ...own.flatMap(ofStatus)];
}

function settingProblems(rule: RuleData): Checked[] {
  const { limit, near, choice } = rule;
  const [min, max] = choice ? rangeOfChoice(choice) : [0, 0];
  const ofBound = (key: "min" | "max"): Checked => [
    `choice.${key}`,
    t(`form.choice.${key}`),
    choice?.[key] !== undefined &&
      !isValid(CHOICE_BOUND, choice[key]) &&
      t("form.outOfRange", { min: CHOICE_BOUND.min, max: CHOICE_BOUND.max }),
  ];
  return [
    ["limit.times", t("form.often.label"), limit && amountProblem(limit.times, LIMIT_TIMES, settingFormulaError)],
    [
      "near.feet",
      t("form.near.label"),
      near && amountProblem(near.feet ?? DEFAULT_NEAR.feet, NEAR_FEET, settingFormulaError),
    ],
    [
      "near.of",
      t("form.near.label"),
      near?.of === "target" && !givenToConditions(rule).includes("target") && t("form.choiceMisfit"),
    ],
    ofBound("min"),
    ofBound("max"),
    [
      choice?.type === "list" ? "choice.options" : "choice.max",
      t("form.choice.label"),
      min > max && t("form.choice.none"),
    ],
    ["optional", t("form.else"), rule.optional && !!rule.else && t("form.optionalElse")],
  ];
}

/** Call this with the draft's declarations in effect. */
export function errorsOf(draft: Draft): FormError[] {
  const rule = ruleFromDraft(draft);
  const { when, then, else: otherwise } = rule;
  const scope = scopeOfRule(draft);
  const wrongValues = [
    ...[...declarationProblems(rule), ...settingProblems(rule)].flatMap(([path, part, problem]) =>
      problem ? { part, problem, at: atPath(path) } : [],
    ),
    ...effectErrors(then, "then", scope),
    ...effectErrors(otherwise, "else", scope),
  ];
  return [
    ...(draft.name.trim() ? [] : [{ at: atPath("name"), part: t("form.name"), problem: t("form.empty") }]),
    ...conditionsOf(draft).flatMap((condition, index) =>
      conditionErrors(condition, atRow(conditionsPathOf(draft), index), givenToConditions(draft)),
    ),
    ...wrongValues.map((error) => ({ ...error, isWrongValue: true })),
    ...(when && !then && !otherwise ? [{ at: '.hr-adder[data-list="then"]', problem: t("form.noEffect") }] : []),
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
