// A canvas that draws nothing but knows the viewed scene and which tokens are controlled or targeted.
import { GridLayer } from "./grid-layer.mjs";
import { TokenHUD } from "./panels.mjs";

export class Token {
  constructor(document) {
    this.document = document;
  }

  controlled = false;
  visible = true;
  renderFlags = { set() {} };
  #turnMarker = { visible: true };

  get actor() {
    return this.document.actor;
  }
  get center() {
    return this.document.getCenterPoint();
  }
  get combatant() {
    return this.document.combatant;
  }
  get id() {
    return this.document.id;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }
  get name() {
    return this.document.name;
  }
  get scene() {
    return this.document.parent;
  }
  /** Only the token whose turn it is has one. It is made anew when the turn comes to it. */
  get turnMarker() {
    if (game.combat?.started && game.combat.combatant?.tokenId === this.id) return this.#turnMarker;
    this.#turnMarker.visible = true;
    return null;
  }
  get ruler() {
    return new CONFIG.Token.rulerClass(this);
  }
  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get x() {
    return this.document.x;
  }
  get y() {
    return this.document.y;
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) canvas.tokens.releaseAll();
    Hooks.callAll("controlToken", this, (this.controlled = true));
    return true;
  }

  release() {
    if (this.controlled) Hooks.callAll("controlToken", this, (this.controlled = false));
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { user } = game;
    for (const other of releaseOthers ? user.targets : [])
      if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    user.targets[targeted ? "add" : "delete"](this);
    game._link.send({ type: "targets", ids: [...user.targets].map((token) => token.id) });
    Hooks.callAll("targetToken", user, this, targeted);
  }
}

export class TokenLayer {
  get placeables() {
    return canvas.scene?.tokens.map((token) => token.object) ?? [];
  }
  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  }
  get hud() {
    return canvas.hud.token;
  }
  get(id) {
    return canvas.scene?.tokens.get(id)?.object;
  }
  releaseAll() {
    this.controlled.forEach((token) => token.release());
  }
  recalculatePlannedMovementPaths() {}
}

export class Canvas {
  scene = null;
  tokens = new TokenLayer();
  hud = { token: new TokenHUD() };
  interface = { createScrollingText() {}, grid: new GridLayer() };

  get ready() {
    return !!this.scene;
  }
  /** The floor that is viewed, in Foundry 14. */
  get level() {
    return this.scene?.levels?.get(this._levelId) ?? this.scene?.levels?.contents[0];
  }
  get controls() {
    return { ruler: new CONFIG.Canvas.rulerClass(game.user) };
  }
  get environment() {
    return { darknessLevel: this.scene?.environment.darknessLevel ?? 0 };
  }
  get grid() {
    return this.scene?.grid ?? null;
  }
  get dimensions() {
    if (!this.scene) return null;
    const { size, distance, units } = this.grid;
    return { size, distance, units, distancePixels: size / distance, uiScale: size / 100 };
  }
}
