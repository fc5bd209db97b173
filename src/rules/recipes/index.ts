import { COMMON_RECIPES } from "./common";
import { OPTIONAL_RECIPES } from "./optional";
import type { Recipe } from "./recipe";
import { SIMPLE_RECIPES } from "./simple";

export const RECIPES: Record<string, Recipe> = { ...OPTIONAL_RECIPES, ...COMMON_RECIPES, ...SIMPLE_RECIPES };
