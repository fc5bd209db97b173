import type { Topic } from "../../core/rules/rule";
import { levelUpHitPoints } from "./level-up-hit-points";
import { moonlight, moonTonight, setSky } from "./moonlight";
import { addPaperCharacter, paperSheets } from "./paper-sheets";
import { physicalDice, usePhysicalDice } from "./physical-dice";

export const table: Topic = {
  id: "table",
  rules: [moonlight, physicalDice, paperSheets, levelUpHitPoints],
  api: {
    moonTonight,
    setSky,
    usePhysicalDice,
    addPaperCharacter,
  },
};
