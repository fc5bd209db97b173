// Colouring spaces of the viewed scene for this user alone, on Foundry's highlight layers.
import { MODULE_ID } from "./module";
import { logError } from "./notify";

/** A grid space, by its top left corner in pixels. Without a grid it is a box, and has its size too. */
export interface GridSpace {
  x: number;
  y: number;
  width?: number;
  height?: number;
}

/** The spaces that a token covers where it is stored, or would cover at another place. */
export function gridSpacesUnder(token: TokenDocument.Implementation, at?: { x: number; y: number }): GridSpace[] {
  const { x, y, elevation, width, height } = { ...token._source, ...at };
  const grid = token.parent?.grid;
  if (!grid) return [];
  if (grid.isGridless) return [{ x, y, width: width * grid.size, height: height * grid.size }];
  const position = { x, y, elevation, width, height };
  return token.getOccupiedGridSpaceOffsets(position).map(({ i, j }) => grid.getTopLeftPoint({ i, j }));
}

/** One layer of spaces in one colour. Foundry drops it with the scene, so show it again on `canvasReady`. */
export class Highlights {
  readonly #name: string;
  #drawn: { layer: object | undefined; patches: string } | undefined;

  constructor(
    name: string,
    readonly style: { color: number; alpha?: number },
  ) {
    this.#name = `${MODULE_ID}.${name}`;
  }

  /** Replaces what the layer shows, unless that is the same. It never throws: play goes on without the drawing. */
  show(patches: GridSpace[]): void {
    try {
      if (canvas.ready && (patches.length || this.#drawn)) this.#draw(patches);
    } catch (error) {
      logError(error);
    }
  }

  clear(): void {
    this.show([]);
  }

  #draw(patches: GridSpace[]): void {
    const grid = canvas.interface?.grid;
    const wanted = { layer: grid?.addHighlightLayer(this.#name), patches: JSON.stringify(patches) };
    if (!grid || (wanted.layer === this.#drawn?.layer && wanted.patches === this.#drawn?.patches)) return;
    this.#drawn = undefined;
    grid.clearHighlightLayer(this.#name);
    const { color, alpha = 0.35 } = this.style;
    for (const { x, y, width, height } of patches) {
      const shape = width && height ? { shape: new PIXI.Rectangle(x, y, width, height) } : {};
      grid.highlightPosition(this.#name, { x, y, color, border: color, alpha, ...shape });
    }
    if (patches.length) this.#drawn = wanted;
  }
}
