import { merge, permitted, setting } from "../helpers.mjs";
import { modesOf } from "./tests.mjs";

export const Initiative = (Base) =>
  class extends Base {
    getInitiativeRollConfig(options = {}) {
      const { abilities, attributes } = this.system;
      const tiebreaker = setting("initiativeDexTiebreaker") ? abilities.dex.value / 100 : null;
      const config = {
        ...this._testParts({ mod: attributes.init.mod, initiativeBonus: attributes.init.bonus, tiebreaker }),
        options: { ...modesOf(attributes.init.roll, abilities.dex.check.roll), ...options },
        subject: this,
      };
      Hooks.callAll("dnd5e.preConfigureInitiative", this, config);
      return config;
    }

    getInitiativeRoll(rollOptions) {
      if (this._cachedInitiativeRoll) return this._cachedInitiativeRoll.clone();
      const { parts, data, options } = this.getInitiativeRollConfig(rollOptions);
      return new CONFIG.Dice.D20Roll(["1d20", ...parts].join(" + "), data, options);
    }

    async rollInitiativeDialog({ event, ...options } = {}, dialog = {}) {
      const hookNames = ["initiativeDialog", "abilityCheck", "d20Test"];
      const config = {
        evaluate: false,
        event,
        hookNames,
        rolls: [this.getInitiativeRollConfig(options)],
        subject: this,
      };
      [this._cachedInitiativeRoll] = await CONFIG.Dice.D20Roll.build(
        config,
        merge({ options: { window: { title: "Initiative" } } }, dialog),
        {},
      );
      if (this._cachedInitiativeRoll) await this.rollInitiative({ createCombatants: true });
    }

    async rollInitiative(options = {}, rollOptions = {}) {
      try {
        this._cachedInitiativeRoll ??= this.getInitiativeRoll(rollOptions);
        if (!permitted("preRollInitiative", this, this._cachedInitiativeRoll)) return null;
        const combat = await super.rollInitiative(options);
        Hooks.callAll("dnd5e.rollInitiative", this, combat?.getCombatantsByActor(this) ?? []);
        return combat;
      } finally {
        delete this._cachedInitiativeRoll;
      }
    }
  };
