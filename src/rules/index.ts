import type { Topic } from "../core/rules/rule";
import { attacks } from "./attacks";
import { damage } from "./damage";
import { dying } from "./dying";
import { equipment } from "./equipment";
import { initiative } from "./initiative";
import { inspiration } from "./inspiration";
import { lore } from "./lore";
import { potions } from "./potions";
import { rests } from "./rests";
import { rulings } from "./rulings";
import { table } from "./table";

export const TOPICS: Topic[] = [
  initiative,
  damage,
  attacks,
  dying,
  rests,
  potions,
  inspiration,
  equipment,
  lore,
  table,
  rulings,
];
