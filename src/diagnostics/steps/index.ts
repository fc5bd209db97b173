// These steps play rules through their controls and the public API, as a GM would.
import type { RehearsalStep } from "../rehearsal/step";
import { critical, flankedAttack } from "./attack";
import { breatherStep } from "./breather";
import { fall, undoStep } from "./fall";
import { changedResult, counterStep, damageTaken } from "./own-rules";
import { slots, tracker } from "./slots";
import { hud, itemSheet, playerList, potion, sceneSheet, settings, sheet, toolPicker } from "./windows";

export const RULE_STEPS: RehearsalStep[] = [
  tracker,
  slots,
  flankedAttack,
  critical,
  fall,
  undoStep,
  counterStep,
  damageTaken,
  changedResult,
  breatherStep,
  settings,
  sheet,
  itemSheet,
  toolPicker,
  potion,
  sceneSheet,
  hud,
  playerList,
];
