// The map: it draws the viewed scene in place of Foundry's canvas, and can be panned and zoomed.
import { track } from "../../test/stand-in/core/pending.mjs";
import { element, px } from "./dom.mjs";
import { listenToGestures } from "./gestures.mjs";
import { RulerView, stretch } from "./ruler.mjs";
import { drawToken } from "./token-view.mjs";

const DOCUMENTS = ["ActiveEffect", "Actor", "Combat", "Combatant", "Item", "Scene", "Token", "Wall"];
const REDRAW_ON = [
  ...DOCUMENTS.flatMap((name) => [`create${name}`, `update${name}`, `delete${name}`]),
  ...["canvasReady", "controlToken", "targetToken", "createSetting", "updateSetting", "renderTokenHUD"],
];

/** How much of the map the deepest night hides, without and with a light over the whole scene. */
const NIGHT = { unlit: 0.85, lit: 0.55 };

function highlightView({ x, y, width, height, color, alpha }) {
  const view = element("div", { className: "highlight" });
  Object.assign(view.style, px({ left: x, top: y, width, height }));
  view.style.setProperty("--color", `#${color.toString(16).padStart(6, "0")}`);
  view.style.setProperty("--alpha", alpha);
  return view;
}

export class Board {
  #views = new Map();
  #walls = element("div");
  #highlights = element("div");
  #tokens = element("div");
  #scheduled = false;

  camera = { x: 0, y: 0, scale: 1 };
  ruler = new RulerView();
  scene = element("div", { className: "scene" }, this.#highlights, this.#walls, this.#tokens, this.ruler.element);

  constructor(viewport) {
    this.viewport = viewport;
    viewport.append(this.scene);
    for (const hook of REDRAW_ON) Hooks.on(hook, () => void this.redraw());
    canvas.interface.grid._onChange = () => void this.redraw();
    new ResizeObserver(() => this.#fit()).observe(viewport);
    listenToGestures(this);
    this.#draw();
  }

  /** Where on the scene a pointer is. */
  pointAt({ clientX, clientY }) {
    const { x, y, scale } = this.camera;
    return { x: (clientX - x) / scale, y: (clientY - y) / scale };
  }

  look(camera) {
    const { x, y, scale } = Object.assign(this.camera, camera);
    this.scene.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#placeHUD();
  }

  viewOf(token) {
    return this.#views.get(token.id);
  }

  /** Draws once, however many changes come together. */
  redraw = track(async () => {
    if (this.#scheduled) return;
    this.#scheduled = true;
    await new Promise((resolve) => setTimeout(resolve));
    this.#scheduled = false;
    this.#draw();
  });

  #fit() {
    const { clientWidth, clientHeight } = this.viewport;
    const { width, height } = canvas.scene;
    const scale = Math.min(clientWidth / width, clientHeight / height);
    this.look({ scale, x: (clientWidth - width * scale) / 2, y: (clientHeight - height * scale) / 2 });
  }

  #draw() {
    const { width, height, grid, environment, walls, tokens } = canvas.scene;
    const night = environment.darknessLevel * NIGHT[environment.globalLight.enabled ? "lit" : "unlit"];
    Object.assign(this.scene.style, px({ width, height }));
    this.scene.style.setProperty("--square", `${grid.size}px`);
    this.scene.style.setProperty("--night", night);

    const wallView = ({ c: [x, y, toX, toY] }) =>
      stretch(element("div", { className: "wall" }), { x, y }, { x: toX, y: toY });
    this.#walls.replaceChildren(...walls.map(wallView));
    const layers = Object.values(canvas.interface.grid.highlightLayers);
    this.#highlights.replaceChildren(...layers.flatMap(({ _spaces }) => _spaces.map(highlightView)));
    this.#drawTokens(tokens.filter((token) => token.object.isVisible));
    this.#placeHUD();
  }

  #drawTokens(tokens) {
    for (const [id, view] of this.#views) {
      if (tokens.some((token) => token.id === id)) continue;
      view.remove();
      this.#views.delete(id);
    }
    for (const token of tokens) {
      if (!this.viewOf(token)) this.#views.set(token.id, this.#tokens.appendChild(element("div")));
      drawToken(this.viewOf(token), token);
    }
  }

  #placeHUD() {
    const { element: hud, object: token } = canvas.tokens.hud;
    if (!hud || !token) return;
    const { x, y, scale } = this.camera;
    const { width, height } = token.document.getSize();
    const box = { left: x + token.x * scale, top: y + token.y * scale, width: width * scale, height: height * scale };
    Object.assign(hud.style, px(box));
  }
}
