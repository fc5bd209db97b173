import { dataOf, valueOf, type Actions } from "../../foundry/actions";
import { inputOf } from "../../foundry/inputs";
import { t } from "../../foundry/text";
import { RECIPES } from "../../rules/recipes";
import { addRecipe, numbersInUse, removeRecipe } from "../recipes/adding";
import { draftOfRecipe, recipeString, usualNumbersOf } from "../recipes/filling";
import { aliasesOf } from "../search";
import { openForm } from "./buttons";

export const recipeViews = (): object[] =>
  Object.entries(RECIPES).map(([id, { icon, numbers = {}, rules = {}, results, needsForm }]) => {
    const inUse = numbersInUse(id);
    const shown = inUse ?? usualNumbersOf(id);
    const more = Object.keys(rules).flatMap((key) =>
      key === "main" ? [] : recipeString(id, `rules.${key}.text`, shown),
    );
    return {
      id,
      icon,
      needsForm,
      isAdded: !!inUse,
      name: recipeString(id, "name"),
      text: [recipeString(id, "text", shown), ...more].join(" "),
      hint: results && t("recipe.addsTable", { table: recipeString(id, "table") }),
      aliases: aliasesOf(`recipes.${id}`),
      numbers: Object.entries(numbers).map(([key, field]) => ({
        label: recipeString(id, `numbers.${key}`),
        input: inputOf(field, {
          value: shown[key],
          id: `house-rules-picker-recipe-${id}-${key}`,
          dataset: { number: key },
        }),
      })),
    };
  });

export const recipeActions: Actions = {
  addRecipe(button) {
    const inputs = [...(button.closest("[data-result]")?.querySelectorAll<HTMLElement>("[data-number]") ?? [])];
    return addRecipe(
      dataOf(button, "result"),
      Object.fromEntries(inputs.map((input) => [dataOf(input, "number"), valueOf(input)])),
    );
  },
  removeRecipe: (button) => removeRecipe(dataOf(button, "result")),
  openRecipe: (button) => openForm(draftOfRecipe(dataOf(button, "result"))),
};
