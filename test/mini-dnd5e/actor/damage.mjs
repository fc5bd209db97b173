// Taking damage and healing.
import { permitted } from "../helpers.mjs";

/** Whether immunity, resistance or vulnerability holds against one part of the damage. */
function holds(actor, category, { type, properties }, { ignore }) {
  const trait = actor.system.traits[`d${category[0]}`];
  if (ignore === true || ignore?.[category] === true || ignore?.[category]?.has?.(type)) return false;
  if (CONFIG.DND5E.damageTypes[type]?.isPhysical && [...(properties ?? [])].some((id) => trait.bypasses.has(id)))
    return false;
  return trait.value.has(type);
}

export const Damage = (Base) =>
  class extends Base {
    calculateDamage(damages, options = {}) {
      damages = Object.assign(foundry.utils.deepClone(damages), { amount: 0, temp: 0, tempMax: 0 });
      if (!permitted("preCalculateDamage", this, damages, options)) return false;
      for (const damage of damages) {
        const has = (category) => holds(this, category, damage, options);
        const multiplier = has("immunity") ? 0 : (options.multiplier ?? 1);
        const direction = damage.type === "healing" && options.invertHealing !== false ? -1 : 1;
        damage.value *= multiplier;
        if (has("resistance")) damage.value = Math.trunc(damage.value / 2);
        damage.value *= direction * (has("vulnerability") ? 2 : 1);
        damage.active = { ...damage.active, multiplier };
        damages[{ temphp: "temp", maximum: "tempMax" }[damage.type] ?? "amount"] += damage.value;
      }
      damages.amount = Math.trunc(damages.amount);
      return permitted("calculateDamage", this, damages, options) && damages;
    }

    async applyDamage(damages, options = {}) {
      const { hp } = this.system.attributes;
      if (!hp) return this;
      if (Number.isNumeric(damages)) [damages, options.ignore] = [[{ value: damages }], options.ignore ?? true];
      const result = this.calculateDamage(damages, options);
      if (!result) return this;
      const { amount } = result;
      const absorbed = Math.clamp(amount, 0, hp.temp ?? 0);
      const updates = {
        "system.attributes.hp.temp": Math.max(hp.temp - absorbed, result.temp),
        "system.attributes.hp.tempmax": this._source.system.attributes.hp.tempmax - result.tempMax,
        "system.attributes.hp.value": Math.clamp(hp.value - amount + absorbed, 0, hp.effectiveMax),
      };
      if (!permitted("preApplyDamage", this, amount, updates, options)) return this;
      const bar = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
      if (Hooks.call("modifyTokenAttribute", bar, updates) === false) return this;
      await this.update(updates);
      Hooks.callAll("dnd5e.applyDamage", this, amount, options);
      return this;
    }

    async modifyTokenAttribute(attribute, value, isDelta, isBar) {
      if (attribute !== "attributes.hp") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
      const { hp } = this.system.attributes;
      return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
    }
  };
