// Keeps a rule's description accurate when its numbers change.
import { hasString, t } from "../../foundry/text";
import { SIMPLE_RECIPES } from "../../rules/recipes/simple";
import { draftOfRecipe, recipeString } from "../recipes/filling";
import { mechanicsOf, type Draft } from "./draft";

const numbersIn = (text: string): string[] => text.match(/\d+(?:\.\d+)?/g) ?? [];

/**
 * A recipe's text describes the unchanged recipe. Once the GM changes it, the generated description is used instead.
 */
export function dropOutdatedRecipeText(draft: Draft): void {
  const id = Object.keys(SIMPLE_RECIPES).find((each) => recipeString(each, "text") === draft.text);
  if (!id || mechanicsOf(draftOfRecipe(id)) === mechanicsOf(draft)) return;
  draft.text = "";
  if (draft.name === recipeString(id, "name") && hasString(`recipes.${id}.generalName`))
    draft.name = t(`recipes.${id}.generalName`);
}

export const numbersOf = (draft: Draft): string[] => numbersIn(mechanicsOf(draft));

/** Returns a warning if the GM's own text was written for other numbers than the rule has now. */
export function descriptionWarning(draft: Draft, numbersThen: string[]): string | undefined {
  const numbers = numbersOf(draft);
  const gone = numbersThen.filter((number) => !numbers.includes(number));
  const isChanged = gone.length > 0 || (numbers.length === numbersThen.length && numbers.join() !== numbersThen.join());
  if (isChanged && draft.text?.trim()) return t("form.checkText");
  return numbersIn(draft.name).some((number) => gone.includes(number)) ? t("form.checkName") : undefined;
}
