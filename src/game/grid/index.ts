export * from "./flanking";
export * from "./measure";
export { gridScaleWarning } from "./scale";
export type { TokenAtPoint, TokenPosition } from "./spaces";
export { positionsAdjacentTo } from "./standing";
export * from "./tokens";
