import { D20RollConfigurationDialog } from "../apps/roll-dialogs.mjs";
import { BasicDie, BasicRoll } from "./basic-roll.mjs";

const modeOf = (advantage, disadvantage) => Number(!!advantage) - Number(!!disadvantage);

export class D20Die extends BasicDie {
  constructor({ faces = 20, ...data } = {}) {
    super({ faces, ...data });
  }

  get isCriticalSuccess() {
    return this._evaluated ? this.total >= this.options.criticalSuccess : undefined;
  }

  get isCriticalFailure() {
    return this._evaluated ? this.total <= this.options.criticalFailure : undefined;
  }
}

export class D20Roll extends BasicRoll {
  static ADV_MODE = { NORMAL: 0, ADVANTAGE: 1, DISADVANTAGE: -1 };
  static DefaultConfigurationDialog = D20RollConfigurationDialog;

  constructor(formula, data, options) {
    super(formula, data, options);
    if (!this.options.configured) this.configureModifiers();
  }

  static fromConfig(config, process) {
    config.options.criticalSuccess ??= 20;
    config.options.criticalFailure ??= 1;
    config.options.halflingLucky ??= process.halflingLucky;
    return super.fromConfig({ ...config, parts: ["1d20", ...(config.parts ?? [])] }, process);
  }

  static applyKeybindings(config, dialog) {
    super.applyKeybindings(config, dialog);
    for (const { options } of config.rolls ?? []) {
      options.advantageMode = modeOf(
        options.advantage || config.advantage || config.event?.altKey,
        options.disadvantage || config.disadvantage || config.event?.ctrlKey,
      );
    }
  }

  static _prepareMessageData(rolls, data) {
    data.flavor ??= "";
    if (rolls.every((roll) => roll.hasAdvantage)) data.flavor += " (Advantage)";
    else if (rolls.every((roll) => roll.hasDisadvantage)) data.flavor += " (Disadvantage)";
  }

  get d20() {
    const [die] = this.terms;
    if (!(die instanceof foundry.dice.terms.Die)) return undefined;
    if (!(die instanceof D20Die)) this.terms[0] = new D20Die({ ...die, number: die.number, faces: die.faces });
    return this.terms[0];
  }

  get validD20Roll() {
    return this.d20?.faces === 20;
  }
  get hasAdvantage() {
    return this.options.advantageMode === 1;
  }
  get hasDisadvantage() {
    return this.options.advantageMode === -1;
  }
  get isCritical() {
    return this.d20.isCriticalSuccess;
  }
  get isFumble() {
    return this.d20.isCriticalFailure;
  }

  configureModifiers() {
    if (!this.validD20Roll) return;
    const { d20, options } = this;
    options.advantageMode ??= modeOf(options.advantage, options.disadvantage);
    const { advantageMode, criticalSuccess, criticalFailure, halflingLucky, minimum, target } = options;
    const modifiers = [
      { 1: "adv", "-1": "dis" }[advantageMode],
      halflingLucky && "r1=1",
      minimum > 1 && `min${minimum}`,
    ];
    Object.assign(d20, { number: 1, modifiers: modifiers.filter(Boolean) });
    Object.assign(d20.options, { advantageMode, criticalSuccess, criticalFailure, target });
    this.resetFormula();
    options.configured = true;
  }
}
