// This registers what Undo must do for a fall.
import "./undo";

export {
  DEATHS_DOOR_STATUS,
  SAVE_DC,
  SAVE_RESULTS,
  saveResult,
  NO_FALL,
  type Fall,
  type SaveResult,
  type Tally,
} from "./state-machine";
export { plannedFallOf, fallSteps, rollRequestsOf, planStayingUpright, planFallStep, STORED_WITH_FALL } from "./steps";
export { deathSaveResultOf, type IncomingDamage } from "./recording";
export { planEndOfConcentration } from "./statuses";
export { fallOf, isDying, audienceOfFall, recordAfter, fallFlag, fallRecordOf, type FallRecord } from "./record";
export { fallStepsIn } from "./recorded-steps";
export { aidBlockReason } from "./remedies";
export { storeFallEvent, refreshStoredFall } from "./pending-steps";
export { dyingOptions, usesDyingRules, dyingOptionsOf, VISIBILITIES } from "./options";
export { requireDyingRules } from "./watching";

export { recountedDeathSaves } from "./recounting";
