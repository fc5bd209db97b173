export * from "./flanking";
export * from "./measure";
export { measuring } from "./scale";
export type { Moved, Placed } from "./spaces";
export { placesBeside } from "./standing";
export * from "./tokens";
