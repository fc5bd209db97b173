// Reads a rule's effects.
import { MAX_TEXT_LENGTH } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { LIMITS } from "../format";
import { effectFormulaError, isFormula, lacksTargetFor } from "../formula-errors";
import { uuidKey } from "../links";
import { type EffectScope, scopeOfEffect, scopeOfNested } from "../scope";
import { type EffectData, type EffectField, effectFits, effects, everyEffect, valueFits } from "../vocabulary";
import { arrayAt, formulaAt, misfit, objectAt, quote, textAt, valueAt } from "./values";

function readField(field: EffectField, value: unknown, where: string, scope: EffectScope, depth: number): unknown {
  if (field.type === "effects") return readEffects(value, where, scopeOfNested(scope), depth + 1);
  const formulaIn = (): string => {
    // Without a target, the value would silently count as 0.
    if (lacksTargetFor(String(value), scope)) refuse("own.reader.noTarget", { where, formula: quote(value) });
    return formulaAt(value, where, (formula) => effectFormulaError(field, formula, scope));
  };
  const read =
    field.type === "formula" || (field.type === "number" && isFormula(value))
      ? formulaIn()
      : valueAt(value, where, field);
  return valueFits(field, read, scope.gives) ? read : misfit(where, value);
}

function readEffect(value: unknown, where: string, outer: EffectScope, depth: number): EffectData {
  const id: unknown = Object(value).do;
  const effect =
    (typeof id === "string" && effects.get(id)) || refuse("own.reader.noEffect", { where, effect: quote(id) });
  if (!effectFits(effect, outer.gives)) misfit(where, effect.id);
  const links = Object.entries(effect.fields).flatMap(([key, { type }]) => (type === "document" ? uuidKey(key) : []));
  const given = objectAt(value, where, ["do", ...Object.keys(effect.fields), ...links]);
  const data: EffectData = { do: effect.id };
  const { who: whoField } = effect.fields;
  const who = whoField && "who" in given ? readField(whoField, given.who, `${where}.who`, outer, depth) : undefined;
  const scope = scopeOfEffect({ ...data, who }, outer);
  for (const [key, field] of Object.entries(effect.fields)) {
    const written = given[key] ?? ("initial" in field && field.initial !== "" ? field.initial : undefined);
    if (key in given || field.required) data[key] = readField(field, written, `${where}.${key}`, scope, depth);
    if (uuidKey(key) in given)
      data[uuidKey(key)] = textAt(given[uuidKey(key)], `${where}.${uuidKey(key)}`, MAX_TEXT_LENGTH);
  }
  return data;
}

export function readEffects(value: unknown, where: string, scope: EffectScope, depth = 1): EffectData[] {
  if (depth > LIMITS.depth) refuse("own.reader.tooDeep", { where, most: LIMITS.depth });
  const list = arrayAt(value, where, LIMITS.effects).map((one, index) =>
    readEffect(one, `${where}[${index}]`, scope, depth),
  );
  if (everyEffect(list).length > LIMITS.effects) refuse("own.reader.tooMany", { where, most: LIMITS.effects });
  return list;
}
