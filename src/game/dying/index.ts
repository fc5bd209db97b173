import "./undo";

export {
  AT_DEATHS_DOOR,
  SAVE_DC,
  SAVE_RESULTS,
  saveResult,
  UP,
  type Fall,
  type SaveResult,
  type Tally,
} from "./state-machine";
export { fallAfter, fallSteps, isRequestFor, planStayingUpright, planFallStep, WITH_FALL } from "./steps";
export { resultOf, type IncomingDamage } from "./recording";
export { planEndOfConcentration } from "./statuses";
export { fallOf, isDying, audienceOfFall, recordAfter, fallFlag, fallRecordOf, type FallRecord } from "./record";
export { stepsIn } from "./recorded-steps";
export { aidBlockReason } from "./remedies";
export { storeFallEvent, storeFallAgain } from "./pending-steps";
export { dyingOptions, appliesDyingRules, usesDyingRules, dyingOptionsOf, VISIBILITIES } from "./options";
export { requireDyingRules } from "./watching";
