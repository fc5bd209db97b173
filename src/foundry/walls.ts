import { read } from "./lookup";

export type WallSense = "sight" | "sound" | "move";

interface Spot {
  x: number;
  y: number;
  elevation: number;
}

type Backends = Record<WallSense, { testCollision(a: Spot, b: Spot, config: object): unknown } | undefined>;

/** The floor that a token stands on, in Foundry 14. Without it, a collision test takes the floor that is viewed. */
function levelOf(token: TokenDocument.Implementation): { level?: unknown } {
  const levels = read(token.parent, "levels") as Map<unknown, unknown> | undefined;
  const level = levels?.get(read(token._source, "level"));
  return level ? { level } : {};
}

/** By the walls of the token's floor. Foundry can test only the scene that this client views: on any other, nothing blocks. */
export function wallBetween(token: TokenDocument.Implementation, from: Spot, to: Spot, type: WallSense): boolean {
  if (!canvas.ready || canvas.scene !== token.parent || (from.x === to.x && from.y === to.y)) return false;
  const backends = CONFIG.Canvas.polygonBackends as unknown as Backends | undefined;
  return !!backends?.[type]?.testCollision(from, to, { type, mode: "any", ...levelOf(token) });
}
