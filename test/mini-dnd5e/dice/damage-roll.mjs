import { DamageRollConfigurationDialog } from "../apps/roll-dialogs.mjs";
import { setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { BasicRoll } from "./basic-roll.mjs";
import { copyOf, criticalOf5, criticalOf6, withoutCritical } from "./criticals.mjs";

const { OperatorTerm } = foundry.dice.terms;

export class DamageRoll extends BasicRoll {
  static DefaultConfigurationDialog = DamageRollConfigurationDialog;

  constructor(formula, data, options) {
    super(formula, data, options);
    if (!this.options.configured) this.configureDamage();
  }

  static fromConfig(config, process) {
    const critical = { ...process.critical, ...config.options?.critical };
    return super.fromConfig({ ...config, options: foundry.utils.deepClone({ ...config.options, critical }) }, process);
  }

  static async build(config = {}, dialog = {}, message = {}) {
    config.critical ??= {};
    config.critical.multiplyNumeric ??= setting("criticalDamageModifiers");
    config.critical.powerfulCritical ??= setting("criticalDamageMaxDice");
    return super.build(config, dialog, message);
  }

  static applyKeybindings(config, dialog) {
    super.applyKeybindings(config, dialog);
    config.isCritical = !!(config.isCritical || config.event?.altKey) && !config.event?.ctrlKey;
    for (const roll of config.rolls) (roll.options ??= {}).isCritical ??= config.isCritical;
  }

  get isCritical() {
    return this.options.isCritical === true;
  }

  configureDamage({ critical } = {}) {
    if (SIX && this.options.configured) return;
    const { bonusDamage, bonusDice, ...rest } = { ...critical, ...this.options.critical };
    this.terms = withoutCritical(this.terms);
    if (this.isCritical) {
      const bonusTerms = bonusDamage ? new Roll(`0 + ${bonusDamage}`, this.data).terms.slice(1) : [];
      this.terms = (SIX ? criticalOf6 : criticalOf5)(this.terms, {
        ...rest,
        bonusTerms,
        bonusDice: Number(bonusDice) || 0,
      });
    }
    this.resetFormula();
    this.options.configured = true;
  }
}

/** Copies of the terms, cut at each + and -. Each stretch starts with its sign. */
function summands(roll) {
  const found = [];
  let negative = false;
  let open = false;
  for (const term of roll.terms) {
    if (["+", "-"].includes(term.operator)) {
      negative = (!open && negative) !== (term.operator === "-");
      open = false;
      continue;
    }
    if (!open) found.push([new OperatorTerm({ operator: negative ? "-" : "+" })]);
    found.at(-1).push(copyOf(term));
    open = true;
  }
  return found;
}

/** One roll for each damage type. A type written on a term, as in 1d6[fire], beats the roll's own. */
export function aggregateDamageRolls(rolls, { respectProperties } = {}) {
  const known = { ...CONFIG.DND5E.damageTypes, ...CONFIG.DND5E.healingTypes };
  const groups = new Map();
  for (const roll of rolls) {
    for (const terms of summands(roll)) {
      const typed = terms.filter(({ flavor }) => flavor.trim().toLowerCase() in known);
      const type = typed[0]?.flavor.trim().toLowerCase() ?? roll.options.type;
      const properties = roll.options.properties ?? [];
      for (const term of typed) term.options.flavor = "";
      const key = [type, ...(respectProperties ? properties.toSorted() : [])].join();
      const group = groups.get(key) ?? { terms: [], properties: [] };
      groups.set(key, {
        type,
        terms: [...group.terms, ...terms],
        properties: [...new Set([...group.properties, ...properties])],
      });
    }
  }
  return [...groups.values()].map(({ terms, ...options }) => DamageRoll.fromTerms(terms, options));
}
