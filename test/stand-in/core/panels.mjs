// The list of players, the scene controls and the token HUD.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";

class Panel extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { tag: "aside", window: { frame: false, positioned: false } };

  _insertElement(element) {
    (document.getElementById("ui-left") ?? document.body).append(element);
  }
}

export class Players extends Panel {
  static DEFAULT_OPTIONS = { id: "players", classes: ["faded-ui", "flexcol"] };
  static PARTS = { players: { root: true, template: "templates/ui/players.hbs" } };

  async _prepareContext() {
    const rows = (active) =>
      game.users
        .filter((user) => user.active === active)
        .map(({ id, name, color, isGM, isSelf, character }) => {
          const role = isGM ? "GM" : character?.name;
          return { id, color: String(color), isGM, isSelf, name: role ? `${name} [${role}]` : name };
        });
    return { lists: { inactive: rows(false), active: rows(true) } };
  }

  async _onFirstRender() {
    this._createContextMenu(() => [], ".player", { hookName: "getUserContextOptions", parentClassHooks: false });
  }
}

export class SceneControls extends Panel {
  static DEFAULT_OPTIONS = { id: "scene-controls", classes: ["faded-ui"] };
  static PARTS = { layers: { template: "templates/ui/controls.hbs" }, tools: { template: "templates/ui/tools.hbs" } };

  controls = null;
  #active = { control: "tokens", tool: "select" };

  get control() {
    return this.controls[this.#active.control] ?? this.controls.tokens;
  }
  get tools() {
    return this.control.tools;
  }

  /** The hook runs for the first render, and after that only with `reset`. */
  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (this.controls && !options.reset) return;
    const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
    const tokens = { name: "tokens", title: "Token Controls", icon: "fa-solid fa-user-large", order: 1 };
    this.controls = { tokens: { ...tokens, activeTool: "select", tools: { select } } };
    Hooks.callAll("getSceneControlButtons", this.controls);
  }

  async _prepareContext() {
    const shown = (record, current) =>
      Object.values(record)
        .filter(({ visible }) => visible !== false)
        .sort((a, b) => a.order - b.order)
        .map((entry) => ({ ...entry, active: entry.toggle ? !!entry.active : entry.name === current }));
    return { controls: shown(this.controls, this.control.name), tools: shown(this.tools, this.#active.tool) };
  }

  _onClickAction(event, { dataset }) {
    const entry = dataset.action === "tool" ? this.tools[dataset.tool] : this.controls[dataset.control];
    if (entry.toggle) entry.active = !entry.active;
    else if (!entry.button) this.#active[dataset.action] = entry.name;
    entry.onChange?.(event, entry.toggle ? entry.active : true);
    if (!entry.button) this.render();
  }
}

/** `canvas.hud.token.bind(token)` opens it, as a right click on the token does. */
export class TokenHUD extends Panel {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    actions: {
      effect: {
        buttons: [0, 2],
        handler(event, { dataset }) {
          event.preventDefault();
          return this.actor?.toggleStatusEffect(dataset.statusId, { overlay: event.button === 2 });
        },
      },
      togglePalette() {
        this.element.querySelector(".status-effects").classList.toggle("active");
      },
    },
  };
  static PARTS = { hud: { root: true, template: "templates/hud/token-hud.hbs" } };

  object = undefined;

  get document() {
    return this.object?.document;
  }
  get actor() {
    return this.object?.actor;
  }

  async bind(token) {
    if (!token.isOwner) throw new Error("Only a token's owner can open its HUD");
    this.object = token;
    await this.render({ force: true });
  }

  _onClose() {
    this.object = undefined;
  }
  _insertElement(element) {
    (document.getElementById("hud") ?? document.body).append(element);
  }

  async _prepareContext() {
    const offered = ({ hud }) => hud !== false && (hud?.actorTypes?.includes(this.actor?.type) ?? true);
    const statuses = CONFIG.statusEffects.filter(offered);
    return {
      open: this.element?.querySelector(".status-effects.active"),
      statuses: statuses.map((status) => ({ ...status, active: this.actor?.statuses.has(status.id) })),
    };
  }
}
