// What all sheets share: tabs inside one `.tab-body`, and the hook that may change a part's data.
import { templatePath } from "../helpers.mjs";

export const sheetPart = (name) => ({
  template: templatePath(`sheets/${name}`),
  templates: [templatePath("fields")],
});

export const PrimarySheet = (Base) =>
  class PrimarySheet5e extends foundry.applications.api.HandlebarsApplicationMixin(Base) {
    static DEFAULT_OPTIONS = { classes: ["dnd5e2"], form: { submitOnChange: true }, window: { resizable: true } };

    /** Labels by the id of the part. */
    static TAB_LABELS = {};

    async _prepareContext(options) {
      const labels = Object.entries(this.constructor.TAB_LABELS);
      this.tabGroups.primary ??= labels[0]?.[0];
      const tabs = labels.map(([id, label]) => ({ id, label, active: id === this.tabGroups.primary }));
      return { ...(await super._prepareContext(options)), tabs, system: this.document.system };
    }

    async _preparePartContext(partId, shared, options) {
      const context = {
        ...shared,
        tab: shared.tabs.find(({ id }) => id === partId),
        ...(await this._partData(partId)),
      };
      Hooks.callAll("dnd5e.prepareSheetContext", this, partId, context, options);
      return context;
    }

    async _onFirstRender(context, options) {
      await super._onFirstRender(context, options);
      const body = Object.assign(document.createElement("div"), { className: "tab-body" });
      body.append(...this.element.querySelectorAll(".tab"));
      this.element.querySelector(".window-content").append(body);
    }

    /** Only the field that changed is stored: the others show prepared values. */
    _onChangeForm(config, { target }) {
      if (!target.name || !this.isEditable) return;
      const { object } = new foundry.applications.ux.FormDataExtended(this.form);
      return this.document.update(this._changesFor(target.name, object[target.name]));
    }

    _changesFor(name, value) {
      return { [name]: value };
    }
  };
