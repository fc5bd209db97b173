import { templatePath } from "../helpers.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export const part = (name) => ({ template: templatePath(name), templates: [templatePath("fields")] });

/** A form that is either submitted, which calls `_accept`, or closed. */
export class Dialog5e extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    tag: "dialog",
    classes: ["dnd5e2"],
    position: { width: 400 },
    window: { contentTag: "form", contentClasses: ["standard-form"] },
    form: {
      handler(event, form, formData) {
        this._accept(formData, event.submitter?.dataset.action);
        this.accepted = true;
        return this.close();
      },
    },
  };

  accepted = false;

  /** Resolves, once the dialog is closed, to whether it was submitted. */
  ask() {
    return new Promise((resolve, reject) => {
      this.addEventListener("close", () => resolve(this.accepted), { once: true });
      this.render({ force: true }).catch(reject);
    });
  }
}
