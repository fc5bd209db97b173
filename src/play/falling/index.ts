export { AT_DEATHS_DOOR, saveResult, UP, type Fall, type SaveResult, type Tally } from "./account";
export { markFall } from "./marks";
export { advance, fallOf, isAccountKept, recordOf, rewrite, savesAreSecret, type FallRecord } from "./record";
export { fallSteps, resultOf, type Blow } from "./steps";
