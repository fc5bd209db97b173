// The roll dialogs. Each change to the form builds every roll anew from a copy of the configuration.
import { SIX } from "../version.mjs";
import { Dialog5e, part } from "./dialog.mjs";

const choicesOf = (table) =>
  Object.entries(table).map(([value, { label }]) => ({ value, label: game.i18n.localize(label) }));

export class RollConfigurationDialog extends Dialog5e {
  static DEFAULT_OPTIONS = { classes: ["roll-configuration"], window: { title: "Roll", icon: "fa-solid fa-dice" } };
  static PARTS = {
    formulas: part("roll-formulas"),
    configuration: part("dialog-content"),
    buttons: part("dialog-buttons"),
  };
  static rollClass = "BasicRoll";

  constructor(config = {}, message = {}, options = {}) {
    super(options);
    Object.assign(this, { config, message });
    this._buildRolls();
  }

  static async configure(config, dialog, message) {
    const app = new this(config, message, dialog.options);
    return (await app.ask()) ? app.rolls : [];
  }

  _buildRolls(formData, options) {
    const names = this.config.hookNames.map((name) => name.capitalize());
    this.formData = formData;
    this.rolls = foundry.utils.deepClone(this.config.rolls).map((given, index) => {
      const roll = { parts: [], data: {}, ...given, options: { ...given.options, ...options } };
      for (const name of names) Hooks.callAll(`dnd5e.build${name}RollConfig`, this, roll, formData, index);
      roll.data.situational = formData?.get(`roll.${index}.situational`);
      if (roll.data.situational) roll.parts.push("@situational");
      this.options.buildConfig?.(this.config, roll, formData, index);
      for (const name of names)
        Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, this.config, roll, index, { app: this, formData });
      return CONFIG.Dice[this.constructor.rollClass].fromConfig(roll, this.config);
    });
  }

  _fields() {
    const modes = game.release.generation < 14 ? CONFIG.Dice.rollModes : CONFIG.ChatMessage.modes;
    const value = this.message.rollMode ?? CONFIG.Dice.BasicRoll.getMessageMode();
    return [
      { name: "rollMode", label: "Shown to", value, options: choicesOf(modes).filter((mode) => mode.value !== "ic") },
    ];
  }

  /** The actions of the buttons, and the default among them. */
  _buttons() {
    return [["roll"], "roll"];
  }

  async _prepareContext() {
    const [actions, preferred] = this._buttons();
    return {
      rolls: this.rolls.map(({ formula, options }, index) => ({
        formula,
        type: options.type,
        bonus: this.formData?.get(`roll.${index}.situational`),
      })),
      formSections: [{ fields: this._fields() }],
      buttons: actions.map((action) => ({ action, label: action.capitalize(), default: action === preferred })),
    };
  }

  rebuild() {
    const formData = new foundry.applications.ux.FormDataExtended(this.form);
    this.message.rollMode = formData.get("rollMode") ?? this.message.rollMode;
    this._buildRolls(formData);
    this.render({ parts: ["formulas"] });
  }

  _onChangeForm() {
    this.rebuild();
  }

  _accept(formData, action) {
    this.message.rollMode = formData.get("rollMode") ?? this.message.rollMode;
    this._finalizeRolls(action);
  }

  _finalizeRolls() {}
}

export class D20RollConfigurationDialog extends RollConfigurationDialog {
  static rollClass = "D20Roll";
  static #ACTIONS = ["advantage", "normal", "disadvantage"];

  _buttons() {
    const actions = D20RollConfigurationDialog.#ACTIONS;
    return [actions, this.options.defaultButton ?? actions[1 - this.config.rolls[0].options.advantageMode]];
  }

  _finalizeRolls(action) {
    for (const roll of this.rolls) {
      roll.options.advantageMode = { advantage: 1, disadvantage: -1 }[action] ?? 0;
      roll.configureModifiers();
    }
  }
}

export class AttackRollConfigurationDialog extends D20RollConfigurationDialog {
  _fields() {
    const choices = Object.entries({ attackMode: "Attack mode", ammunition: "Ammunition" })
      .map(([name, label]) => ({ name, label, value: this.config[name], options: this.options[`${name}Options`] }))
      .filter(({ options }) => options?.length);
    return [...choices, ...super._fields()];
  }
}

export class SkillToolRollConfigurationDialog extends D20RollConfigurationDialog {
  _fields() {
    const options = choicesOf(CONFIG.DND5E.abilities);
    return [{ name: "ability", label: "Ability", value: this.config.ability, options }, ...super._fields()];
  }
}

export class DamageRollConfigurationDialog extends RollConfigurationDialog {
  static rollClass = "DamageRoll";

  _buttons() {
    if (this.config.critical?.allow === false) return [["normal"], "normal"];
    return [["critical", "normal"], this.options.defaultButton ?? "normal"];
  }

  _finalizeRolls(action) {
    const isCritical = (this.config.isCritical = action === "critical");
    if (SIX) return this._buildRolls(this.formData, { isCritical });
    for (const roll of this.rolls) {
      roll.options.isCritical = isCritical;
      roll.configureDamage({ critical: this.config.critical });
    }
  }
}
