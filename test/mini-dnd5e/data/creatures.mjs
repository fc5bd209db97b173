// Characters and monsters.
import { sum } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { CreatureData } from "./creature.mjs";
import { count, flag, number, object, text } from "./fields.mjs";

const proficiencyAt = (level) => Math.floor((level + 7) / 4);
const levelOf = (actor) => sum(actor.itemTypes.class.map(({ system }) => system.levels));

export class CharacterData extends CreatureData {
  static defineSchema() {
    const resource = () => object({ value: count(), max: count(), sr: flag(), lr: flag(), label: text() });
    return {
      ...this.creatureSchema({ attributes: { inspiration: flag(), attunement: object({ max: count(3) }) } }),
      resources: object({ primary: resource(), secondary: resource(), tertiary: resource() }),
    };
  }

  get isCharacter() {
    return true;
  }

  prepareBaseData() {
    super.prepareBaseData();
    const [race] = this.parent.itemTypes.race;
    Object.assign(this.details, {
      level: levelOf(this.parent),
      race,
      type: race?.system.type ?? { value: "humanoid" },
    });
    this.attributes.prof = proficiencyAt(this.details.level);

    const hd = (this.attributes.hd = {
      classes: new Set(this.parent.itemTypes.class),
      bySize: {},
      max: this.details.level,
    });
    for (const { system } of hd.classes) {
      hd.bySize[system.hd.denomination] = (hd.bySize[system.hd.denomination] ?? 0) + system.levels - system.hd.spent;
    }
    hd.value = sum(Object.values(hd.bySize));
    hd.spent = hd.max - hd.value;
  }

  async _preCreate() {
    this.parent.updateSource({ prototypeToken: { actorLink: true, disposition: 1 } });
  }
}

export class NPCData extends CreatureData {
  static defineSchema() {
    const legendary = () => object({ max: count(), spent: count() });
    return {
      ...this.creatureSchema({
        attributes: { hd: object({ spent: count() }), spell: object({ level: count() }) },
        details: {
          cr: number(1, { nullable: true }),
          type: object({ value: text(), subtype: text(), custom: text() }),
        },
        traits: { important: flag() },
      }),
      resources: object({
        legact: legendary(),
        legres: legendary(),
        lair: object({ value: flag(), initiative: number(null), inside: flag() }),
      }),
    };
  }

  get isNPC() {
    return true;
  }

  prepareBaseData() {
    super.prepareBaseData();
    const { hd, hp } = this.attributes;
    const [, dice = 0, faces = 8] = hp.formula.match(/(\d+)d(\d+)/) ?? [];
    this.details.level = levelOf(this.parent);
    this.attributes.prof = proficiencyAt(Math.max(1, this.details.cr, this.details.level));
    Object.assign(hd, { max: Number(dice), value: Math.max(0, dice - hd.spent), denomination: Number(faces) });
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    for (const pool of [this.resources.legact, this.resources.legres]) {
      Object.assign(pool, { value: Math.max(0, pool.max - pool.spent), lr: true });
    }
  }

  async recoverCombatUses(periods, results) {
    const refills = periods.includes("encounter") || periods.includes("turnEnd");
    if (refills && this.resources.legact.max) results.actor["system.resources.legact.spent"] = 0;
  }

  async resistSave(message) {
    if (!this.resources.legres.value) throw new Error("No legendary resistance is left.");
    await this.parent.update({ "system.resources.legres.spent": this.resources.legres.spent + 1 });
    await message.update({ [SIX ? "system.resisted" : "flags.dnd5e.roll.forceSuccess"]: true });
  }
}
