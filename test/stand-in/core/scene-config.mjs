// A scene's configuration sheet: Foundry's tabs, with a few of its fields in them.
import { HandlebarsApplicationMixin } from "./application.mjs";
import { is14 } from "./release.mjs";
import { DocumentSheetV2 } from "./sheets.mjs";
import { getProperty } from "./utils.mjs";

const FIELDS = {
  basics: [["name", "Scene Name", "text"]],
  grid: [
    ["grid.distance", "Grid Distance", "number"],
    ["grid.units", "Grid Units", "text"],
  ],
  light: [
    ["environment.globalLight.enabled", "Global Illumination", "checkbox"],
    ["environment.darknessLevel", "Darkness Level", "number"],
  ],
};

const tabIds = () =>
  is14()
    ? ["basics", "grid", "levels", "visibility", "environment", "misc"]
    : ["basics", "grid", "lighting", "ambience"];

export class SceneConfig extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["scene-config"],
    position: { width: 600 },
    window: { icon: "fa-solid fa-map", contentClasses: ["standard-form"] },
    form: { closeOnSubmit: true },
    viewPermission: "OWNER",
  };

  static get TABS() {
    return { sheet: { tabs: tabIds().map((id) => ({ id, label: id.capitalize() })), initial: "basics" } };
  }

  static get PARTS() {
    return {
      tabs: { template: "templates/generic/tab-navigation.hbs" },
      ...Object.fromEntries(tabIds().map((id) => [id, { template: "templates/scene/config/tab.hbs" }])),
      footer: { template: "templates/generic/form-footer.hbs" },
    };
  }

  async _preparePartContext(id, context) {
    const fields = FIELDS[["lighting", "visibility"].includes(id) ? "light" : id] ?? [];
    const inputs = fields.map(([name, label, type]) => ({
      name,
      label,
      type,
      value: getProperty(context.source, name),
    }));
    return { ...context, inputs, tab: context.tabs[id], buttons: [{ label: "Save Changes" }] };
  }
}
