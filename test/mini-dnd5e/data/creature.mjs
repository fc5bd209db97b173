// What characters and monsters share.
import { EXHAUSTION } from "../documents/effect.mjs";
import { isModern, setting } from "../helpers.mjs";
import { simplifyBonus } from "../utils.mjs";
import { RETIRED, SIX } from "../version.mjs";
import {
  addSource,
  count,
  fields,
  flag,
  forEachOf,
  formula,
  number,
  object,
  rollMode,
  text,
  texts,
} from "./fields.mjs";

const { getProperty, setProperty } = foundry.utils;

export const currency = () => forEachOf(CONFIG.DND5E.currencies, () => count());

export function proficiency(bonus, multiplier) {
  const flat = Math.floor(bonus * multiplier);
  return { multiplier, flat, term: String(flat), hasProficiency: bonus > 0 && multiplier > 0 };
}

/** 6 still answers to `movement.walk`, and warns whoever sets it. */
function keepOldSpeedName(movement, type) {
  Object.defineProperty(movement, type, {
    configurable: true,
    enumerable: true,
    get: () => movement.speeds[type],
    set(value) {
      foundry.utils.logCompatibilityWarning(`movement.${type} has moved to movement.speeds.`, RETIRED);
      movement.speeds[type] = value;
    },
  });
}

export const AttributesFields = {
  prepareMovement() {
    const { movement, exhaustion, ac } = this.attributes;
    const tooHeavy = SIX && ac.equippedArmor?.system.strength > this.abilities.str.value;
    const loss =
      (isModern() ? CONFIG.DND5E.conditionTypes.exhaustion.reduction.speed * exhaustion : 0) + (tooHeavy ? 10 : 0);
    const factor = this.parent.hasConditionEffect("noMovement")
      ? 0
      : this.parent.hasConditionEffect("halfMovement")
        ? 0.5
        : 1;
    const speeds = movement.speeds ?? movement;
    for (const type of Object.keys(CONFIG.DND5E.movementTypes)) {
      speeds[type] = Math.max(0, simplifyBonus(speeds[type], this) - loss) * factor;
      if (SIX) keepOldSpeedName(movement, type);
    }
    movement.speed = movement.walk;
  },
};

export class CreatureData extends foundry.abstract.TypeDataModel {
  /** Each argument adds fields to the part of the schema that it is named for. */
  static creatureSchema({ attributes, details, traits }) {
    const { abilities, skills, movementTypes, senses } = CONFIG.DND5E;
    const trained = (ability, options) =>
      object(
        {
          value: number(),
          ability: text(ability),
          bonuses: object({ check: formula(), passive: formula() }),
          roll: rollMode(),
        },
        options,
      );
    const trait = () => object({ value: texts(), bypasses: texts(), custom: text() });
    const speeds = () => Object.fromEntries(Object.keys(movementTypes).map((type) => [type, formula()]));
    const slots = ["pact", ...Array.from({ length: 9 }, (_, index) => `spell${index + 1}`)];
    return {
      abilities: forEachOf(abilities, () =>
        object({
          value: count(10),
          proficient: number(),
          check: object({ roll: rollMode() }),
          save: object({ roll: rollMode() }),
        }),
      ),
      // A skill that is given without its ability gets Dexterity, not its usual one.
      skills: forEachOf(skills, ({ ability }) => trained("dex", { initial: () => ({ ability }) })),
      tools: new fields.TypedObjectField(trained("int")),
      spells: object(Object.fromEntries(slots.map((key) => [key, object({ value: count(), override: number(null) })]))),
      currency: currency(),
      attributes: object({
        ac: object({ calc: text("default"), flat: number(null) }),
        concentration: object({ roll: rollMode() }),
        death: object({ success: count(), failure: count(), roll: rollMode({ min: count() }) }),
        exhaustion: count(),
        hp: object({ value: count(), max: count(null), temp: count(), tempmax: number(), formula: formula() }),
        init: object({ bonus: formula(), roll: rollMode() }),
        movement: object({ ...(SIX ? { speeds: object(speeds()) } : speeds()), units: text("ft"), hover: flag() }),
        senses: object({ ranges: forEachOf(senses, () => number()), units: text("ft"), special: text() }),
        spellcasting: text(),
        ...attributes,
      }),
      details: object({ alignment: text(), biography: object({ value: text(), public: text() }), ...details }),
      traits: object({
        size: text("med"),
        di: trait(),
        dr: trait(),
        dv: trait(),
        ci: trait(),
        languages: trait(),
        ...traits,
      }),
    };
  }

  static migrateData(source) {
    const movement = SIX && source.attributes?.movement;
    for (const type of Object.keys(CONFIG.DND5E.movementTypes)) {
      if (movement && type in movement) setProperty(movement, `speeds.${type}`, movement[type]);
    }
    return super.migrateData(source);
  }

  get isCreature() {
    return true;
  }

  prepareBaseData() {
    Object.assign(this.attributes.ac, { armor: 10, shield: 0, bonus: 0, cover: 0 });
    if (SIX) Object.assign(this, { conditions: {} }).attributes.hp.bloodied = CONFIG.DND5E.bloodied.threshold;
  }

  prepareDerivedData() {
    const effect = this.parent.effects.get(EXHAUSTION);
    this.attributes.exhaustion = effect?.exhaustionLevel ?? 0;
    if (SIX && effect) this.conditions.exhaustion = effect.exhaustionLevel;
    this.#prepareAbilities();
    this.#prepareSkills();
    this.#prepareArmorClass();
    this.#prepareHitPoints();
    AttributesFields.prepareMovement.call(this, this);
    this.parent._prepareSpellcasting();
  }

  #prepareAbilities() {
    const { prof, init, spellcasting } = this.attributes;
    for (const ability of Object.values(this.abilities)) {
      const [mod, saveProf] = [Math.floor(ability.value / 2) - 5, proficiency(prof, ability.proficient)];
      Object.assign(ability, { mod, attack: mod + prof, dc: 8 + mod + prof }, !SIX && { saveProf });
      Object.assign(ability.save, { value: mod + saveProf.flat }, SIX && { prof: saveProf });
      if (this.parent.hasConditionEffect("abilityCheckDisadvantage")) addSource(ability.check.roll, -1);
      if (this.parent.hasConditionEffect("abilitySaveDisadvantage")) addSource(ability.save.roll, -1);
    }
    Object.assign(init, {
      mod: this.abilities.dex.mod,
      total: this.abilities.dex.mod + simplifyBonus(init.bonus, this),
    });
    const mod = this.abilities[spellcasting]?.mod ?? 0;
    this.attributes.spell = { ...this.attributes.spell, mod, attack: mod + prof, dc: 8 + mod + prof };
  }

  #prepareArmorClass() {
    const { ac } = this.attributes;
    const worn = this.parent.itemTypes.equipment.filter(
      ({ system }) => system.equipped && system.type.value in CONFIG.DND5E.armorTypes,
    );
    const [[armor], [shield]] = worn.partition(({ system }) => system.type.value === "shield");
    if (armor?.system.properties.has("stealthDisadvantage")) addSource(this.skills.ste.roll, -1);
    if (ac.calc === "flat") return void (ac.value = ac.flat);
    if (armor && ac.calc !== "natural") Object.assign(ac, { equippedArmor: armor, armor: armor.system.armor.value });
    if (shield) Object.assign(ac, { equippedShield: shield, shield: shield.system.armor.value });
    ac.dex =
      armor?.system.type.value === "heavy" ? 0 : Math.min(this.abilities.dex.mod, armor?.system.armor.dex ?? Infinity);
    ac.base = ac.calc === "natural" ? ac.flat : ac.armor + ac.dex;
    ac.cover = Math.max(0, ...[...this.parent.statuses].map((id) => CONFIG.DND5E.statusEffects[id]?.coverBonus ?? 0));
    ac.value = ac.base + ac.shield + ac.bonus + ac.cover;
  }

  #prepareSkills() {
    for (const entry of [...Object.values(this.skills), ...Object.values(this.tools)]) {
      const [mod, prof] = [this.abilities[entry.ability]?.mod ?? 0, proficiency(this.attributes.prof, entry.value)];
      Object.assign(entry, {
        mod,
        prof,
        proficient: entry.value,
        total: mod + prof.flat + simplifyBonus(entry.bonuses.check, this),
      });
    }
    for (const skill of Object.values(this.skills)) {
      const mode = Math.sign(skill.roll.mode + (this.abilities[skill.ability]?.check.roll.mode ?? 0));
      skill.passive = 10 + skill.total + 5 * mode + simplifyBonus(skill.bonuses.passive, this);
    }
  }

  #prepareHitPoints() {
    const { hp } = this.attributes;
    hp.max = Math.floor(hp.max / (this.parent.hasConditionEffect("halfHealth") ? 2 : 1));
    hp.effectiveMax = Math.max(0, hp.max + hp.tempmax);
    hp.value = Math.min(hp.value, hp.effectiveMax);
    Object.assign(hp, { damage: hp.effectiveMax - hp.value, pct: (100 * hp.value) / (hp.effectiveMax || 1) });
  }

  async _preUpdate(changes, options) {
    const { hp, exhaustion } = this.attributes;
    if (hp.value <= 0 && getProperty(changes, "system.attributes.hp.value") > 0) {
      for (const tally of ["success", "failure"]) setProperty(changes, `system.attributes.death.${tally}`, 0);
    }
    options.dnd5e = { ...options.dnd5e, hp: { ...hp }, originalExhaustion: exhaustion };
  }

  _onUpdate(changed, options, userId) {
    const { hp, death, exhaustion } = changed.system?.attributes ?? {};
    const mine = userId === game.userId;
    if (mine && Number.isFinite(exhaustion))
      this.parent._onUpdateExhaustion(exhaustion, options.dnd5e.originalExhaustion);
    if (hp) this.#onUpdateHitPoints(changed, options, userId);
    else if (mine && death?.failure >= 3) this.parent.updateDowned?.(options);
  }

  async #onUpdateHitPoints(changed, options, userId) {
    const [actor, mine] = [this.parent, userId === game.userId];
    if (mine) await actor.updateBloodied(options);
    if (mine && SIX) await actor.updateDowned(options);
    const [before, now] = [options.dnd5e?.hp, this.attributes.hp];
    if (!before || options.isRest) return;
    const [hp, temp] = [now.value - before.value, now.temp - before.temp];
    const total = hp + temp;
    if (mine && total < 0 && options.dnd5e.concentrationCheck !== false && !setting("disableConcentration")) {
      actor.challengeConcentration({ dc: actor.getConcentrationDC(-total) });
    }
    if (total)
      Hooks.callAll(total > 0 ? "dnd5e.healActor" : "dnd5e.damageActor", actor, { hp, temp, total }, changed, userId);
  }
}
