// The steps of the rehearsal that play rules. They go through the controls and the public API, as a GM would.
import type { Step } from "../../play/rehearsal/step";
import { critical, flankedAttack } from "./attack";
import { breather } from "./breather";
import { fall, undo } from "./fall";
import { slots, tracker } from "./slots";
import { hud, itemSheet, playerList, potion, sceneSheet, settings, sheet, toolPicker } from "./windows";

export const RULE_STEPS: Step[] = [
  tracker,
  slots,
  flankedAttack,
  critical,
  fall,
  undo,
  breather,
  settings,
  sheet,
  itemSheet,
  toolPicker,
  potion,
  sceneSheet,
  hud,
  playerList,
];
