// Works out how well lit a token is from the scene's stored data, so that it is the same on every client.
import { wallBetween } from "./walls";

export const LIGHT_LEVELS = ["bright", "dim", "dark"] as const;
export type LightLevel = (typeof LIGHT_LEVELS)[number];

interface Light {
  bright?: number | boolean;
  dim?: number;
  negative?: boolean;
  darkness?: { min: number; max: number };
}

type Token = TokenDocument.Implementation;

/** Foundry's global light is dim by default, also by day. Below this darkness level it counts as bright. */
const DUSK = 0.5;

const isLitAt = ({ darkness }: Light, level: number): boolean =>
  level >= (darkness?.min ?? 0) && level <= (darkness?.max ?? 1);

function centreOfToken(
  { _source: { x, y, width, height, elevation } }: Token,
  size: number,
): { x: number; y: number; elevation: number } {
  return { elevation, x: x + (width * size) / 2, y: y + (height * size) / 2 };
}

/** Walls block light. A light's angle and a region's own darkness are ignored. */
export function lightAt(token: Token, scene: Scene.Implementation): LightLevel {
  const { size, distance } = scene.grid;
  const { darknessLevel: level, globalLight } = scene._source.environment;
  const at = centreOfToken(token, size);
  const sources = [
    ...scene.lights.contents.map(({ hidden, x, y, config }) => ({
      hidden,
      light: config as Light,
      from: { ...at, x, y },
      margin: 0,
    })),
    ...scene.tokens.contents.map((other) => ({
      hidden: other.hidden,
      light: other.light as Light,
      from: centreOfToken(other, size),
      // A token's light is measured from its edge.
      margin: (other.width * distance) / 2,
    })),
  ].filter(({ hidden, light }) => !hidden && (light.bright || light.dim) && isLitAt(light, level));
  const reaches = (radius: "bright" | "dim", isDarkness = false): boolean =>
    sources.some(
      ({ light, from, margin }) =>
        !!light.negative === isDarkness &&
        !!light[radius] &&
        (Math.hypot(at.x - from.x, at.y - from.y) / size) * distance <= Number(light[radius]) + margin &&
        !wallBetween(token, from, at, "sight"),
    );
  const isGlobal = !scene.tokenVision || (globalLight.enabled && isLitAt(globalLight, level));
  if (reaches("bright", true) || reaches("dim", true)) return "dark";
  if ((isGlobal && (globalLight.bright || level < DUSK)) || reaches("bright")) return "bright";
  return isGlobal || reaches("dim") ? "dim" : "dark";
}
