// Who stands where. Nothing is worked out until it is asked for.
export * from "./flanking";
export * from "./measure";
export { measuring } from "./scale";
export type { Moved, Placed } from "./spaces";
export { placesBeside } from "./standing";
export * from "./tokens";
