// Only windows describe the rules, so this code and its strings are loaded with them.
import type { OptionGrid } from "../core/rules/description";
import { attacksDescriptions } from "./attacks/descriptions";
import { damageDescriptions } from "./damage/descriptions";
import { dyingDescriptions } from "./dying/descriptions";
import { equipmentDescriptions } from "./equipment/descriptions";
import { initiativeDescriptions } from "./initiative/descriptions";
import { inspirationDescriptions } from "./inspiration/descriptions";
import { loreDescriptions } from "./lore/descriptions";
import { potionsDescriptions } from "./potions/descriptions";
import { REST_GRID, restsDescriptions } from "./rests/descriptions";
import { rulingsDescriptions } from "./rulings/descriptions";
import { tableDescriptions } from "./table/descriptions";

export const DESCRIPTIONS = new Map([
  ...attacksDescriptions,
  ...damageDescriptions,
  ...dyingDescriptions,
  ...equipmentDescriptions,
  ...initiativeDescriptions,
  ...inspirationDescriptions,
  ...loreDescriptions,
  ...potionsDescriptions,
  ...restsDescriptions,
  ...rulingsDescriptions,
  ...tableDescriptions,
]);

export const OPTION_GRIDS: Record<string, OptionGrid | undefined> = { "full-hit-dice": REST_GRID };
