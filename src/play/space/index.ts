// Who stands where. Everything is worked out when it is asked for, and nothing watches movement.
export * from "./flanking";
export * from "./measure";
export { sceneScale } from "./scale";
export type { Moved, Placed } from "./spaces";
export { placesBeside } from "./standing";
export * from "./tokens";
