export type WallSense = "sight" | "sound" | "move";

interface Spot {
  x: number;
  y: number;
  elevation: number;
}

type Backends = Record<WallSense, { testCollision(a: Spot, b: Spot, config: object): unknown } | undefined>;

/** Foundry can test only the walls of the scene that this client views. On any other, nothing blocks. */
export function wallBetween(scene: Scene.Implementation, from: Spot, to: Spot, type: WallSense): boolean {
  if (!canvas.ready || canvas.scene !== scene || (from.x === to.x && from.y === to.y)) return false;
  const backends = CONFIG.Canvas.polygonBackends as unknown as Backends | undefined;
  return !!backends?.[type]?.testCollision(from, to, { type, mode: "any" });
}
