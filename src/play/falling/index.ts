import "./undoing";

export {
  AT_DEATHS_DOOR,
  SAVE_DC,
  SAVE_RESULTS,
  saveResult,
  UP,
  type Fall,
  type SaveResult,
  type Tally,
} from "./account";
export { enactStep, fallAfter, fallSteps, isAbout, keepUprightIn, stepIn, WITH_FALL } from "./following";
export { resultOf, type Blow } from "./hearing";
export { endConcentrationIn } from "./marks";
export { fallOf, isDying, newsOfFall, recordAfter, recordFlag as fallFlag, recordOf, type FallRecord } from "./record";
export { stepsIn } from "./recorded-steps";
export { aidObstacle } from "./remedies";
export { advance, rewrite } from "./storing";
export { fallTerms, isAccountKept, isFollowed, termsOf, WITNESSES } from "./terms";
export { followFallsOf } from "./watching";
