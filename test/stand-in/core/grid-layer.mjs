// The grid's highlight layers. They draw nothing, but keep what they were given until the scene is left.

/** The one shape of PIXI's that is modelled. */
export class Rectangle {
  constructor(x, y, width, height) {
    Object.assign(this, { x, y, width, height });
  }
}

export class GridLayer {
  #layers = {};
  #scene = null;

  /** Not Foundry's: the practice table sets this to hear of a change. */
  _onChange = () => {};

  get highlightLayers() {
    if (this.#scene !== canvas.scene) this.#layers = {};
    this.#scene = canvas.scene;
    return this.#layers;
  }

  addHighlightLayer(name) {
    return (this.highlightLayers[name] ??= { name, _spaces: [] });
  }

  getHighlightLayer(name) {
    return this.highlightLayers[name];
  }

  clearHighlightLayer(name) {
    this.highlightLayers[name]?._spaces.splice(0);
    this._onChange();
  }

  destroyHighlightLayer(name) {
    delete this.highlightLayers[name];
    this._onChange();
  }

  /** Like Foundry's, it does nothing on a layer that was never added, or without a grid and a shape. */
  highlightPosition(name, { x, y, color = 0x33bbff, border = null, alpha = 0.25, shape = null }) {
    const spaces = this.highlightLayers[name]?._spaces;
    const { isGridless, sizeX, sizeY } = canvas.grid;
    if (!spaces || (isGridless && !shape) || spaces.some((space) => space.x === x && space.y === y)) return;
    const { width, height } = isGridless ? shape : { width: sizeX, height: sizeY };
    spaces.push({ x, y, width, height, color, border, alpha });
    this._onChange();
  }
}
