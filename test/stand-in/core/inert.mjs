// Everything that exists only so that dnd5e can name or extend it. Nothing in this file does real work.
// Names that are not listed are undefined, so using one fails at once.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";
import { DataModel, TypeDataModel } from "./data-model.mjs";
import { DocumentSheetV2 } from "./sheets.mjs";

const noop = () => {};

/** Empty classes by name. */
const classes = (names, Base = class {}) =>
  Object.fromEntries(names.map((name) => [name, { [name]: class extends Base {} }[name]]));

class Unavailable {
  constructor() {
    throw new Error(`${this.constructor.name} is not available in the stand-in`);
  }
}

class Widget {
  static get implementation() {
    return this;
  }
  bind() {
    return this;
  }
  unbind() {}
}

class EmptyModel extends DataModel {
  static defineSchema() {
    return {};
  }
}

class RegionBehaviorType extends TypeDataModel {
  static events = {};
}

class DetectionMode {
  static DETECTION_TYPES = { SIGHT: 0, SOUND: 1, MOVE: 2, OTHER: 3 };
}

class JournalPageSheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static EDIT_PARTS = {};
  static VIEW_PARTS = {};
}

class LegacyApplication extends Unavailable {
  static _customElements = [];
}

const Panel = HandlebarsApplicationMixin(ApplicationV2);
const Sheet = HandlebarsApplicationMixin(DocumentSheetV2);
const appv1 = classes(["Application", "FormApplication", "Dialog"], LegacyApplication);

export const namespaces = {
  applications: {
    apps: classes(["FilePicker", "ImagePopout"], Unavailable),
    sheets: {
      ...classes(["PrototypeTokenConfig", "RegionBehaviorConfig", "RollTableSheet", "TokenConfig"], Sheet),
      journal: classes(
        ["JournalEntryPageHandlebarsSheet", "JournalEntryPageProseMirrorSheet", "JournalEntrySheet"],
        JournalPageSheet,
      ),
    },
    sidebar: { apps: classes(["Compendium"], Panel), tabs: classes(["ItemDirectory"], Panel) },
    ux: classes(["DragDrop", "SearchFilter", "Tabs"], Widget),
  },
  appv1: { api: appv1, sheets: classes(["ActorSheet", "ItemSheet", "JournalSheet"], Unavailable) },
  canvas: {
    containers: classes(["ControlIcon", "PreciseText"], Unavailable),
    geometry: classes(["Ray"], Unavailable),
    perception: { DetectionMode },
    placeables: {
      ...classes(["AmbientLight", "MeasuredTemplate", "Note"], Unavailable),
    },
  },
  data: { ...classes(["TerrainData"], EmptyModel), regionBehaviors: { RegionBehaviorType } },
  dice: { terms: classes(["Coin"], Unavailable) },
  documents: classes(["Adventure", "RegionBehavior"], Unavailable),
  helpers: {
    interaction: classes(["TooltipManager"], Widget),
    media: { VideoHelper: { hasVideoExtension: (src) => /\.(webm|mp4|m4v|ogv)$/i.test(src) } },
  },
};

export const globals = { ...appv1, RegionBehavior: namespaces.documents.RegionBehavior };

const MOVEMENT_ACTIONS = ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump", "blink", "displace"];

export const config = {
  Adventure: {},
  Canvas: { detectionModes: {}, layers: { tokens: {} } },
  MeasuredTemplate: { defaults: {} },
  Note: {},
  RegionBehavior: { dataModels: {}, typeIcons: {} },
  Token: { movement: { actions: Object.fromEntries(MOVEMENT_ACTIONS.map((action) => [action, {}])) } },
  fontDefinitions: {},
  ux: { ...namespaces.applications.ux },
};

export const game = {
  compendiumArt: { enabled: false },
  tooltip: { activate: noop, deactivate: noop },
};

export const ui = {
  ...Object.fromEntries(["actors", "items"].map((name) => [name, { render: noop }])),
  windows: {},
};
