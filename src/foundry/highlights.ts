// Highlights grid spaces for this user only.
import { MODULE_ID } from "./module";
import { logError } from "./notify";

/** A grid space's top left corner in pixels. On a gridless scene it also has a size. */
export interface GridSpace {
  x: number;
  y: number;
  width?: number;
  height?: number;
}

/** Returns the spaces that a token covers at its stored position, or would cover at another one. */
export function gridSpacesUnder(token: TokenDocument.Implementation, at?: { x: number; y: number }): GridSpace[] {
  const { x, y, elevation, width, height } = { ...token._source, ...at };
  const grid = token.parent?.grid;
  if (!grid) return [];
  if (grid.isGridless) return [{ x, y, width: width * grid.size, height: height * grid.size }];
  const position = { x, y, elevation, width, height };
  return token.getOccupiedGridSpaceOffsets(position).map(({ i, j }) => grid.getTopLeftPoint({ i, j }));
}

/** A highlight layer in one color. Foundry removes it with the scene, so call `show` again on `canvasReady`. */
export class Highlights {
  readonly #name: string;
  #rendered: { layer: object | undefined; key: string } | undefined;

  constructor(
    name: string,
    readonly style: { color: number; alpha?: number },
  ) {
    this.#name = `${MODULE_ID}.${name}`;
  }

  /** Replaces the highlighted spaces. Errors are only logged, so that a failed highlight never stops a roll. */
  show(spaces: GridSpace[]): void {
    try {
      if (canvas.ready && (spaces.length || this.#rendered)) this.#render(spaces);
    } catch (error) {
      logError(error);
    }
  }

  clear(): void {
    this.show([]);
  }

  #render(spaces: GridSpace[]): void {
    const grid = canvas.interface?.grid;
    const next = { layer: grid?.addHighlightLayer(this.#name), key: JSON.stringify(spaces) };
    if (!grid || (next.layer === this.#rendered?.layer && next.key === this.#rendered?.key)) return;
    this.#rendered = undefined;
    grid.clearHighlightLayer(this.#name);
    const { color, alpha = 0.35 } = this.style;
    for (const { x, y, width, height } of spaces) {
      const shape = width && height ? { shape: new PIXI.Rectangle(x, y, width, height) } : {};
      grid.highlightPosition(this.#name, { x, y, color, border: color, alpha, ...shape });
    }
    if (spaces.length) this.#rendered = next;
  }
}
