import type { Topic } from "../../core/rules/rule";
import { consciousAtZero } from "./conscious-at-zero";
import { secretDeathSaves } from "./death-saves/rule";
import { deathSaveTally } from "./death-saves/tally";
import { deathsDoor } from "./deaths-door/rule";
import { tryToStabilise } from "./deaths-door/stabilising";
import { offerInjury } from "./injuries/draft";
import { lingeringInjuries } from "./injuries/rule";
import { negativeHitPoints } from "./negative-hit-points";
import { openRite } from "./resurrection/opening";
import { resurrection } from "./resurrection/rule";

export const dying: Topic = {
  id: "dying",
  rules: [secretDeathSaves, lingeringInjuries, deathsDoor, consciousAtZero, negativeHitPoints, resurrection],
  api: {
    deathSaveTally,
    offerInjury,
    tryToStabilise,
    openRite,
  },
};
