import type { Topic } from "../../core/rules/rule";
import { levelUpHitPoints } from "./level-up-hit-points";
import { moonlight, moonTonight, setSky } from "./moonlight";
import { addPaperCharacter, paperSheets } from "./paper-sheets";
import { physicalDice, usePhysicalDice } from "./physical-dice";

export const table: Topic = {
  id: "table",
  rules: [moonlight, physicalDice, paperSheets, levelUpHitPoints],
  api: {
    /** The moon now, as `{ day, phase, light, overcast, night }`; `light` is "dim" or "dark". */
    moonTonight,
    /** For a GM: sets today's `day` of the moon's cycle, or whether it is `overcast`. */
    setSky,
    /** Switches this browser to typing in real dice, or back with `false`. */
    usePhysicalDice,
    /** For a GM: creates a character from `{ name, player, hp, ac }` alone; `player` is a user id. */
    addPaperCharacter,
  },
};
