export { saveResult, UP, type Fall, type SaveResult, type Tally } from "./account";
export { AT_DEATHS_DOOR, markFall } from "./marks";
export { advance, fallOf, isAccountKept, recordOf, rewrite, savesAreSecret, type FallRecord } from "./record";
export { fallSteps, resultOf, type Blow } from "./steps";
