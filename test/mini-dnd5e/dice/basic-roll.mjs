// The roll pipeline that every roll of the system goes through.
import { RollConfigurationDialog } from "../apps/roll-dialogs.mjs";
import { ORIGIN_PATH, kindOf } from "../chat/roll-data.mjs";
import { merge, permitted, permittedTwice } from "../helpers.mjs";
import { SIX } from "../version.mjs";

const { expandObject, setProperty } = foundry.utils;

/** Knows `adv` and `dis`: the die is doubled as it is evaluated, and one result is kept. */
export class BasicDie extends foundry.dice.terms.Die {
  static MODIFIERS = { ...super.MODIFIERS, adv: "advantage", dis: "advantage" };

  expandAdvantage() {
    if (this.number === 1 && this.modifiers.some((modifier) => /^(adv|dis)/.test(modifier))) this.number = 2;
  }

  advantage(modifier) {
    return this.keep(modifier.startsWith("adv") ? "kh" : "kl");
  }
}

export class BasicRoll extends Roll {
  static DefaultConfigurationDialog = RollConfigurationDialog;

  static fromConfig(config, process) {
    (config.options ??= {}).target ??= process.target;
    return new this((config.parts ?? []).join(" + "), config.data, config.options);
  }

  static constructParts(values, data = {}) {
    const given = Object.entries(values).filter(([, value]) => value || value === 0);
    for (const [key, value] of given) data[key] = this.replaceFormulaData(String(value), data, { missing: 0 });
    return { parts: given.map(([key]) => `@${key}`), data };
  }

  static mergeConfigs(base, { parts = [], data, options } = {}) {
    return {
      parts: [...parts, ...(base.parts ?? [])],
      data: { ...base.data, ...data },
      options: { ...base.options, ...options },
    };
  }

  static async build(config = {}, dialog = {}, message = {}) {
    const rolls = await this.buildConfigure(config, dialog, message);
    await this.buildEvaluate(rolls, config, message);
    await this.buildPost(rolls, config, message);
    return rolls;
  }

  static async buildConfigure(config = {}, dialog = {}, message = {}) {
    config.hookNames = [...(config.hookNames ?? []), ""];
    const names = config.hookNames.map((name) => name.capitalize());
    if (!names.every((name) => permittedTwice(`preRoll${name}`, config, dialog, message))) return [];
    this.applyKeybindings(config, dialog, message);

    const buildDirectly = (roll, index) => {
      dialog.options?.buildConfig?.(config, roll, null, index);
      for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, roll, index);
      return this.fromConfig(roll, config);
    };
    const rolls =
      dialog.configure === false
        ? (config.rolls ?? []).map(buildDirectly)
        : await (dialog.applicationClass ?? this.DefaultConfigurationDialog).configure(config, dialog, message);

    const kind = kindOf(message.data ?? {});
    if (kind) for (const roll of rolls) roll.options.rollType ??= kind;
    return names.every((name) => permitted(`post${name}RollConfiguration`, rolls, config, dialog, message))
      ? rolls
      : [];
  }

  static async buildEvaluate(rolls, config = {}) {
    if (config.evaluate !== false) for (const roll of rolls) await roll.evaluate();
  }

  static async buildPost(rolls, config, message) {
    message.data = expandObject(message.data ?? {});
    const card = config.event?.target.closest("[data-message-id]");
    if (card) setProperty(message.data, ORIGIN_PATH, card.dataset.messageId);
    if (SIX) for (const roll of rolls) roll.options.originatingMessage ??= message.data.system?.origin;
    if (!rolls.length || config.evaluate === false) return;
    const result = await this.toMessage(rolls, message.data, { create: message.create, rollMode: message.rollMode });
    message[message.create === false ? "data" : "document"] = result;
    if (message.document) for (const roll of rolls) roll.parent = message.document;
    return message.document;
  }

  /** Any of Shift, Alt and Ctrl skips the dialog. */
  static applyKeybindings({ event }, dialog) {
    dialog.configure ??= !(event?.shiftKey || event?.altKey || event?.ctrlKey);
  }

  static getMessageMode() {
    const mode = game.settings.get("core", game.release.generation < 14 ? "rollMode" : "messageMode");
    return mode === "ic" ? "public" : mode;
  }

  /** Gives message data the visibility of a mode, by default the user's own. */
  static withMode(data, mode = this.getMessageMode()) {
    if (game.release.generation < 14) return ChatMessage.applyRollMode(data, mode);
    return ChatMessage.applyMode(
      data,
      { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" }[mode] ?? mode,
    );
  }

  static async toMessage(rolls, data = {}, { rollMode, create = true } = {}) {
    for (const roll of rolls) if (!roll._evaluated) await roll.evaluate();
    data = merge({ sound: CONFIG.sounds.dice }, data, { rolls: rolls.map((roll) => JSON.stringify(roll)) });
    this._prepareMessageData(rolls, data);
    const source = new ChatMessage.implementation(this.withMode(data, rollMode ?? undefined)).toObject();
    return create ? ChatMessage.implementation.create(source) : source;
  }

  static _prepareMessageData() {}

  get isSuccess() {
    return this._evaluated ? Number.isNumeric(this.options.target) && this.total >= this.options.target : undefined;
  }

  get isFailure() {
    return this._evaluated ? Number.isNumeric(this.options.target) && this.total < this.options.target : undefined;
  }

  evaluate(options) {
    for (const term of this.terms) term.expandAdvantage?.();
    return super.evaluate(options);
  }
}
