// The part of CONST that dnd5e and rules modules use.

const numbered = (names, first = 0) => Object.fromEntries(names.map((name, i) => [name, first + i]));

export const ACTIVE_EFFECT_MODES = numbered(["CUSTOM", "MULTIPLY", "ADD", "DOWNGRADE", "UPGRADE", "OVERRIDE"]);
export const BASE_DOCUMENT_TYPE = "base";
export const CHAT_MESSAGE_STYLES = numbered(["OTHER", "OOC", "IC", "EMOTE"]);
export const DEFAULT_TOKEN = "icons/svg/mystery-man.svg";
export const DICE_ROLL_MODES = { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" };
export const DOCUMENT_OWNERSHIP_LEVELS = numbered(["INHERIT", "NONE", "LIMITED", "OBSERVER", "OWNER"], -1);
export const GRID_DIAGONALS = numbered([
  "EQUIDISTANT",
  "EXACT",
  "APPROXIMATE",
  "RECTILINEAR",
  "ALTERNATING_1",
  "ALTERNATING_2",
  "ILLEGAL",
]);
export const GRID_TYPES = numbered(["GRIDLESS", "SQUARE", "HEXODDR", "HEXEVENR", "HEXODDQ", "HEXEVENQ"]);
export const REGION_EVENTS = {
  BEHAVIOR_UNVIEWED: "behaviorUnviewed",
  BEHAVIOR_VIEWED: "behaviorViewed",
  REGION_BOUNDARY: "regionBoundary",
};
export const SORT_INTEGER_DENSITY = 100000;
export const TEXT_ANCHOR_POINTS = numbered(["CENTER", "BOTTOM", "TOP", "LEFT", "RIGHT"]);
export const TOKEN_DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 };
export const TOKEN_DISPOSITIONS = numbered(["SECRET", "HOSTILE", "NEUTRAL", "FRIENDLY"], -2);
export const TABLE_RESULT_TYPES = { TEXT: "text", DOCUMENT: "document" };
export const TOKEN_SHAPES = numbered([
  "ELLIPSE_1",
  "ELLIPSE_2",
  "TRAPEZOID_1",
  "TRAPEZOID_2",
  "RECTANGLE_1",
  "RECTANGLE_2",
]);
export const WALL_DOOR_STATES = numbered(["CLOSED", "OPEN", "LOCKED"]);
export const WALL_DOOR_TYPES = numbered(["NONE", "DOOR", "SECRET"]);
export const WALL_MOVEMENT_TYPES = { NONE: 0, NORMAL: 20 };
export const WALL_SENSE_TYPES = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 };
export const USER_ROLES = numbered(["NONE", "PLAYER", "TRUSTED", "ASSISTANT", "GAMEMASTER"]);

const { PLAYER, TRUSTED, ASSISTANT } = USER_ROLES;
export const USER_PERMISSIONS = Object.fromEntries(
  Object.entries({
    ACTOR_CREATE: ASSISTANT,
    FILES_BROWSE: TRUSTED,
    ITEM_CREATE: ASSISTANT,
    JOURNAL_CREATE: TRUSTED,
    MACRO_SCRIPT: PLAYER,
    MANUAL_ROLLS: TRUSTED,
    MESSAGE_WHISPER: PLAYER,
    QUERY_USER: PLAYER,
    REGION_CREATE: PLAYER,
    SETTINGS_MODIFY: ASSISTANT,
    TEMPLATE_CREATE: PLAYER,
    TOKEN_CONFIGURE: TRUSTED,
    TOKEN_CREATE: ASSISTANT,
    TOKEN_DELETE: ASSISTANT,
  }).map(([name, defaultRole]) => [name, { defaultRole }]),
);
