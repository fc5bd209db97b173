import type { Topic } from "../../core/rules/rule";
import { secretDeathSaves } from "./death-saves/rule";
import { deathSaveTally } from "./death-saves/tally";
import { deathsDoor } from "./deaths-door/rule";
import { tryToStabilise } from "./deaths-door/stabilising";
import { offerInjury } from "./injuries/draft";
import { lingeringInjuries } from "./injuries/rule";
import { openRite } from "./resurrection/opening";
import { resurrection } from "./resurrection/rule";

export const dying: Topic = {
  id: "dying",
  rules: [secretDeathSaves, lingeringInjuries, deathsDoor, resurrection],
  api: {
    deathSaveTally,
    offerInjury,
    tryToStabilise,
    openRite,
  },
};
