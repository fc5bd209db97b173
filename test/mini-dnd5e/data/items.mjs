// The data of each type of item.
import { isModern } from "../helpers.mjs";
import { simplifyBonus } from "../utils.mjs";
import { SIX } from "../version.mjs";
import { currency, proficiency } from "./creature.mjs";
import {
  ActivitiesField,
  activation,
  count,
  damage,
  fields,
  flag,
  formula,
  number,
  object,
  range,
  text,
  texts,
  uses,
} from "./fields.mjs";

const usable = () => ({ activities: new ActivitiesField(), uses: uses() });
const kind = (value) => object({ value: text(value), subtype: text(), baseItem: text() });

class ItemData extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return {
      identifier: text(),
      description: object({ value: text(), chat: text() }),
      properties: texts(),
      source: object({ rules: text(() => (isModern() ? "2024" : "2014")) }),
    };
  }

  get validProperties() {
    return new Set(CONFIG.DND5E.validProperties[this.parent.type]);
  }

  get hasLimitedUses() {
    return !!this.uses?.max;
  }

  prepareDerivedData() {
    for (const activity of this.activities ?? []) activity.prepareData();
  }

  /** Runs once the owner's own data is ready. */
  prepareFinalData() {
    if (!this.activities) return;
    if (this.uses.max) this.uses.max = simplifyBonus(this.uses.max, this.parent.getRollData());
    this.uses.value = Math.max(0, this.uses.max - this.uses.spent);
    for (const activity of this.activities) activity.prepareFinalData();
  }

  async recoverUses(periods) {
    const recovers = this.uses?.spent && this.uses.recovery.some(({ period }) => periods.includes(period));
    return { updates: recovers ? { system: { uses: { spent: 0 } } } : {}, rolls: [] };
  }
}

class PhysicalData extends ItemData {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...(SIX ? { rarities: texts() } : { rarity: text() }),
      container: new fields.DocumentIdField({ readonly: false }),
      quantity: count(1),
      weight: object({ value: number(), units: text("lb") }),
      price: object({ value: number(), denomination: text("gp") }),
      identified: flag(true),
      unidentified: object({ name: text(), description: text() }),
      equipped: flag(),
      attunement: text(),
      attuned: flag(),
    };
  }

  static migrateData(source) {
    if (SIX && "rarity" in source) source.rarities ??= source.rarity ? [source.rarity] : [];
    return super.migrateData(source);
  }

  get magicAvailable() {
    return this.properties.has("mgc") && (this.attuned || this.attunement !== "required");
  }

  get totalWeight() {
    return this.quantity * this.weight.value;
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    if (!this.identified && this.unidentified.name) this.parent.name = this.unidentified.name;
    this.price.valueInGP = Math.floor(this.price.value / CONFIG.DND5E.currencies[this.price.denomination]?.conversion);
  }

  async _preUpdate({ system }) {
    if (system?.identified !== false || system.unidentified?.name || this.unidentified.name) return;
    system.unidentified = { ...system.unidentified, name: `Unidentified ${this.parent.type.capitalize()}` };
  }
}

if (SIX) {
  Object.defineProperty(PhysicalData.prototype, "rarity", {
    get() {
      return this.rarities.first();
    },
  });
}

class WeaponData extends PhysicalData {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...usable(),
      type: kind("simpleM"),
      ammunition: object({ type: text() }),
      damage: object({ base: damage(), versatile: damage() }),
      magicalBonus: formula(),
      proficient: number(null),
      range: range(),
    };
  }

  get attackType() {
    return CONFIG.DND5E.weaponTypeMap[this.type.value] ?? null;
  }

  get attackModes() {
    const has = (property) => this.properties.has(property);
    const held = !(has("thr") && this.attackType === "ranged");
    const offered = {
      oneHanded: held && (has("ver") || !has("two")),
      twoHanded: held && (has("ver") || has("two")),
      offhand: has("lgt"),
      thrown: has("thr"),
      ranged: !has("thr") && !this.attackType && this.range.value > this.range.reach,
    };
    return Object.keys(offered)
      .filter((mode) => offered[mode])
      .map((value) => ({ value, label: CONFIG.DND5E.attackModes[value].label }));
  }

  get ammunitionOptions() {
    const fits = ({ type }) => type.value === "ammo" && [type.subtype, ""].includes(this.ammunition.type);
    const carried = (this.properties.has("amm") && this.parent.actor?.itemTypes.consumable) || [];
    return carried
      .filter(({ system }) => fits(system))
      .map((item) => ({
        item,
        value: item.id,
        label: `${item.name} (${item.system.quantity})`,
        disabled: !item.system.quantity,
      }))
      .sort((a, b) => a.label.localeCompare(b.label));
  }

  get availableAbilities() {
    if (this.properties.has("fin") || this.type.value === "natural") return new Set(["str", "dex"]);
    return new Set([this.attackType === "ranged" ? "dex" : "str"]);
  }

  get prof() {
    const owner = this.parent.actor?.system;
    return proficiency(owner?.attributes.prof ?? 0, this.proficient ?? (owner?.isNPC ? 1 : 0));
  }

  prepareDerivedData() {
    if (this.attackType === "ranged") this.range.reach = null;
    else if (this.range.reach === null)
      this.range.reach = dnd5e.utils.convertLength(this.properties.has("rch") ? 10 : 5, "ft", this.range.units);
    super.prepareDerivedData();
  }
}

class EquipmentData extends PhysicalData {
  static defineSchema() {
    const armor = object({ value: number(null), dex: number(null), magicalBonus: formula() });
    return {
      ...super.defineSchema(),
      ...usable(),
      type: kind(),
      armor,
      strength: number(null),
      proficient: number(null),
    };
  }

  get isArmor() {
    return this.type.value in CONFIG.DND5E.armorTypes;
  }

  prepareBaseData() {
    this.armor.base = this.armor.value ??= 0;
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    if (this.magicAvailable) this.armor.value += simplifyBonus(this.armor.magicalBonus);
  }
}

class ConsumableData extends PhysicalData {
  static defineSchema() {
    return { ...super.defineSchema(), ...usable(), type: kind(), magicalBonus: formula() };
  }
}

class ContainerData extends PhysicalData {
  static defineSchema() {
    return { ...super.defineSchema(), currency: currency() };
  }

  get contents() {
    const inside = (this.parent.actor ?? game).items.filter(({ system }) => system.container === this.parent.id);
    return new foundry.utils.Collection(inside.map((item) => [item.id, item]));
  }
}

class LootData extends PhysicalData {
  static defineSchema() {
    const { equipped, attunement, attuned, ...schema } = super.defineSchema();
    return { ...schema, type: kind() };
  }
}

class ToolData extends PhysicalData {
  static defineSchema() {
    return { ...super.defineSchema(), ...usable(), type: kind(), ability: text(), proficient: number(null) };
  }
}

class SpellData extends ItemData {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...usable(),
      ability: text(),
      activation: activation("action"),
      duration: object({ value: text(), units: text("inst") }),
      level: count(1),
      materials: object({ value: text(), consumed: flag(), cost: number(), supply: number() }),
      method: text(),
      prepared: count(),
      range: range(),
      school: text(),
    };
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    this.properties.add("mgc");
  }

  get canScale() {
    return this.level > 0 && !!CONFIG.DND5E.spellcasting[this.method]?.slots;
  }

  /** The activity of a scroll or wand that this copy of a spell is kept for. */
  get linkedActivity() {
    const path = this.parent.getFlag("dnd5e", "cachedFor");
    return path ? fromUuidSync(path, { relative: this.parent.actor, strict: false }) : null;
  }
}

class FeatData extends ItemData {
  static defineSchema() {
    return { ...super.defineSchema(), ...usable(), type: kind(), requirements: text() };
  }
}

class ClassData extends ItemData {
  static defineSchema() {
    const hd = object({ denomination: text("d6"), spent: count() });
    return {
      ...super.defineSchema(),
      hd,
      levels: count(1),
      spellcasting: object({ progression: text("none"), ability: text() }),
    };
  }

  prepareDerivedData() {
    Object.assign(this.hd, { max: this.levels, value: this.levels - this.hd.spent });
  }
}

class RaceData extends ItemData {
  static defineSchema() {
    return { ...super.defineSchema(), type: kind("humanoid") };
  }
}

export const ITEM_MODELS = {
  class: ClassData,
  consumable: ConsumableData,
  container: ContainerData,
  equipment: EquipmentData,
  feat: FeatData,
  loot: LootData,
  race: RaceData,
  spell: SpellData,
  tool: ToolData,
  weapon: WeaponData,
};
