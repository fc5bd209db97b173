// What other people's modules name and neither dnd5e nor this module does. It is installed only beside a neighbour.
import { Token } from "./canvas.mjs";
import { Game } from "./game.mjs";
import { DocumentSheetConfig } from "./sheets.mjs";
import { isPlainObject, mergeObject } from "./utils.mjs";

const CORE_SETTINGS = { performanceMode: 3, photosensitiveMode: false, sheetThemes: {} };

const noop = () => {};

function deepFreeze(value) {
  if (!isPlainObject(value) && !Array.isArray(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

/** A token's rectangle on the canvas, its own outline, and where it looks from. */
const ON_CANVAS = {
  get vision() {
    return { ...this.center, los: {} };
  },
  get bounds() {
    const { x, y, w: width, h: height } = this;
    const intersects = (other) =>
      x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
    return { x, y, width, height, intersects };
  },
  get shape() {
    const corners = [
      [0, 0],
      [this.w, 0],
      [this.w, this.h],
      [0, this.h],
    ];
    return { toClipperPoints: () => corners.map(([X, Y]) => ({ X, Y })) };
  },
};

export function installForNeighbours() {
  mergeObject(foundry, {
    Game,
    audio: { AudioHelper: { play: noop } },
    utils: { deepFreeze, getDocumentClass, isPlainObject, throttle: (callback) => callback },
  });
  Object.assign(DocumentSheetConfig, { getSheetThemeForDocument: () => "" });
  Object.assign(CONST, { CANVAS_PERFORMANCE_MODES: { LOW: 0, MAX: 3 }, KEYBINDING_PRECEDENCE: { NORMAL: 1 } });
  for (const [key, value] of Object.entries(CORE_SETTINGS)) game.settings.register("core", key, { default: value });
  for (const { compatibility = {} } of game.modules)
    for (const key of Object.keys(compatibility)) compatibility[key] = String(compatibility[key]);
  Object.assign(Token.prototype, { _refreshBorder: noop, _refreshEffects: noop, _refreshState: noop });
  Object.defineProperties(Token.prototype, Object.getOwnPropertyDescriptors(ON_CANVAS));
  // Everyone sees all that no wall hides.
  const testVisibility = (source, _mode, { tests }) => tests.some(({ los }) => los.get(source));
  CONFIG.Canvas.detectionModes.basicSight = { id: "basicSight", testVisibility };
  TokenDocument.prototype.detectionModes = { basicSight: { enabled: true, range: Infinity } };
  const users = game._data.documents.User.map((user) => ({ permissions: {}, ...user }));
  game.data = { users, system: game.system, world: game.world };
}
