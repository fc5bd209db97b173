import { merge, restsRenewDays, setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { Dialog5e, part } from "./dialog.mjs";

export class BaseRestDialog extends Dialog5e {
  static DEFAULT_OPTIONS = { classes: ["rest"] };
  static PARTS = { content: part("dialog-content"), footer: part("dialog-buttons") };

  constructor({ config, ...options }) {
    super({ ...options, window: { title: CONFIG.DND5E.restTypes[config.type].label } });
    Object.assign(this, { actor: options.document, config });
  }

  /** Rejects if the dialog is closed. */
  static async configure(actor, config) {
    if (!(await new this({ document: actor, config }).ask())) throw new Error("The rest was called off.");
    return config;
  }

  get isPartyGroup() {
    return this.actor.type === "group";
  }

  _checkbox(name, label) {
    return { name, label, value: !!this.config[name], disabled: !!this.config.request };
  }

  async _prepareContext() {
    const type = CONFIG.DND5E.restTypes[this.config.type];
    const minutes = SIX ? this.config.duration : type.duration[setting("restVariant")];
    const asksDay = minutes > 10 && minutes < 1440 && restsRenewDays();
    const asksLength = SIX && this.isPartyGroup && setting("calendarConfig").enabled;
    const fields = [
      asksLength && { name: "duration.value", label: "Minutes", number: true, value: minutes },
      asksDay && this._checkbox("newDay", "A new day begins"),
      "recoverTemp" in type && this._checkbox("recoverTemp", "Lose temporary hit points"),
      "recoverTempMax" in type && this._checkbox("recoverTempMax", "Reset maximum hit points"),
    ].filter(Boolean);
    const formSections = [{ fields }];
    if (this.isPartyGroup) {
      const members = this.actor.system.creatures.map(({ id, name }) => ({
        name: `targets.${id}`,
        label: name,
        value: this.config.targets?.[id] ?? true,
      }));
      formSections.push({
        legend: "Who rests",
        fields: [this._checkbox("autoRest", "Rest without asking them"), ...members],
      });
    }
    return { fields, formSections, buttons: [{ name: "rest", label: "Rest", default: true }] };
  }

  _readForm(formData = new foundry.applications.ux.FormDataExtended(this.form)) {
    const data = foundry.utils.expandObject(formData.object);
    return data.duration ? { ...data, duration: data.duration.value } : data;
  }

  _accept(formData) {
    const data = this._readForm(formData);
    if (this.isPartyGroup) data.targets = Object.keys(data.targets ?? {}).filter((id) => data.targets[id]);
    merge(this.config, data);
  }
}

export class LongRestDialog extends BaseRestDialog {
  static DEFAULT_OPTIONS = { classes: ["long-rest"] };

  async _prepareContext() {
    return {
      ...(await super._prepareContext()),
      hint: "A night's sleep brings back hit points, hit dice and spell slots.",
    };
  }
}

export class ShortRestDialog extends BaseRestDialog {
  static DEFAULT_OPTIONS = {
    classes: ["short-rest"],
    actions: {
      async rollHitDie() {
        await this.actor.rollHitDie({ denomination: this.form.querySelector('[name="denom"]').value });
        this.#keepAndRender();
      },
    },
  };

  /** Until the form is submitted, this leaves a group's `targets` as an object of ticks and not a list. */
  #keepAndRender() {
    merge(this.config, this._readForm());
    this.render();
  }

  _onChangeForm() {
    if (SIX) this.#keepAndRender();
  }

  async _prepareContext() {
    const context = { ...(await super._prepareContext()), hint: "Spend hit dice to win back hit points." };
    const automatic = { ...this._checkbox("autoHD", "Spend hit dice until healed"), disabled: false };
    const { hd } = this.actor.system.attributes ?? {};
    if (this.isPartyGroup) context.fields.push(automatic);
    else if (hd.value) {
      const left = Object.entries(hd.bySize ?? { [`d${hd.denomination}`]: hd.value }).filter(([, count]) => count);
      const options = left.map(([value, count]) => ({ value, label: `${value} (${count} left)` }));
      context.formSections.push({
        fields: [
          { name: "denom", label: "Hit dice", options, value: this.config.denom, action: "rollHitDie" },
          automatic,
        ],
      });
    }
    return context;
  }
}
