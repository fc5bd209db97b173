// DialogV2. A test answers a dialog by clicking one of its buttons.
import { ApplicationV2 } from "./application.mjs";
import { escapeHTML, mergeObject, parseHTML } from "./utils.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog", form: { closeOnSubmit: true } };

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (!buttons?.length) throw new Error("A dialog needs at least one button");
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const footer = buttons.map((button) => {
      const { action, label, icon, disabled, type = "submit", class: classes = "" } = button;
      const state = [button === preferred && "autofocus", disabled && "disabled"].filterJoin(" ");
      const glyph = icon ? `<i class="${icon}" inert></i> ` : "";
      return `<button type="${type}" class="${classes}" data-action="${action}" ${state}>${glyph}<span>${escapeHTML(game.i18n.localize(label))}</span></button>`;
    });
    return parseHTML(`<form class="dialog-form standard-form">
      <div class="dialog-content standard-form">${content.innerHTML ?? content}</div><footer class="form-footer">${footer.join("")}</footer>
    </form>`);
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    this.element.setAttribute("open", "");
    this.element.querySelector("[autofocus]").focus();
  }

  async _onClickAction(event, target) {
    const button = this.options.buttons.find(({ action }) => action === target.dataset.action);
    if (!button) return;
    event.preventDefault();
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    await this.options.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }

  static wait({ rejectClose = false, close, render, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...options,
        submit: async (result, app) => {
          await options.submit?.(result, app);
          resolve(result);
        },
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog) ?? null;
        if (rejectClose) reject(new Error("The dialog was dismissed"));
        else resolve(result);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    return this.wait({
      ...options,
      buttons: [
        mergeObject({ action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true }, yes),
        mergeObject({ action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false }, no),
        ...buttons,
      ],
    });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    return this.wait({
      ...options,
      buttons: [mergeObject({ action: "ok", label: "Confirm", icon: "fa-solid fa-check" }, ok), ...buttons],
    });
  }

  static input({ ok, ...options } = {}) {
    const callback = (event, button) => new foundry.applications.ux.FormDataExtended(button.form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  }
}
