// What other people's modules name and neither dnd5e nor this module does. It is installed only beside a neighbour.
import { Token } from "./canvas.mjs";
import { Game } from "./game.mjs";
import { DocumentSheetConfig } from "./sheets.mjs";
import { isPlainObject, mergeObject } from "./utils.mjs";

const CORE_SETTINGS = { performanceMode: 3, photosensitiveMode: false, sheetClasses: {}, sheetThemes: {} };

const noop = () => {};

function deepFreeze(value) {
  if (!isPlainObject(value) && !Array.isArray(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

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
  const users = game._data.documents.User.map((user) => ({ permissions: {}, ...user }));
  game.data = { users, system: game.system, world: game.world };
}
