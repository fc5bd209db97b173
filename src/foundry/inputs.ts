import { dataFieldOf, type Field, type Labels, labelsOfChoices } from "./fields";

export interface InputConfig {
  value: unknown;
  id?: string;
  classes?: string;
  dataset: Record<string, string>;
  aria?: { label: string };
  /** With options, the input is rendered as a select. */
  options?: { value: string; label: string }[];
}

export const optionsFrom = (labels: Labels): InputConfig["options"] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** Returns the arguments for Foundry's `formInput` helper, which the partial `house-rules-5e.input` calls. */
export function inputOf(field: Field, config: InputConfig): object {
  const options = config.options ?? (field.type === "choice" ? optionsFrom(labelsOfChoices(field)) : undefined);
  return { ...config, options, field: dataFieldOf(field), isNumber: field.type === "number" };
}
