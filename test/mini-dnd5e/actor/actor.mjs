// The actor. Its jobs are mixins, one to a file.
import { addCasterLevels } from "../data/spell-slots.mjs";
import { Conditions } from "./conditions.mjs";
import { Damage } from "./damage.mjs";
import { DeathSaves } from "./death-saves.mjs";
import { Initiative } from "./initiative.mjs";
import { Rests } from "./rests.mjs";
import { Tests } from "./tests.mjs";
import { Transformation } from "./transformation.mjs";

export class Actor5e extends Conditions(Damage(DeathSaves(Initiative(Rests(Tests(Transformation(Actor))))))) {
  static DEFAULT_ICON = "systems/dnd5e/icons/actor.svg";

  get classes() {
    return Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item]));
  }
  get spellcastingClasses() {
    return Object.fromEntries(Object.entries(this.classes).filter(([, item]) => item.spellcasting.type));
  }
  get armor() {
    return this.system.attributes.ac?.equippedArmor ?? null;
  }
  get shield() {
    return this.system.attributes.ac?.equippedShield ?? null;
  }

  prepareData() {
    super.prepareData();
    for (const item of this.items) item.prepareFinalAttributes();
  }

  prepareEmbeddedDocuments() {
    this._embeddedPreparation = true;
    super.prepareEmbeddedDocuments();
    this._embeddedPreparation = false;
  }

  getRollData() {
    return { ...this.system, prof: this.system.attributes.prof, flags: this.flags, name: this.name };
  }

  static computeClassProgression(progression, item, { spellcasting = item.spellcasting, count = 1 } = {}) {
    addCasterLevels(progression, spellcasting, count);
  }

  static prepareSpellcastingSlots(spells, type, progression, { actor } = {}) {
    CONFIG.DND5E.spellcasting[type].prepareSlots(spells, actor, progression);
  }

  _prepareSpellcasting() {
    const casters = Object.values(this.spellcastingClasses);
    const progression = { spell: casters.length ? 0 : this.system.attributes.spell.level, pact: 0 };
    for (const item of casters) Actor5e.computeClassProgression(progression, item, { count: casters.length });
    for (const type of Object.keys(progression))
      Actor5e.prepareSpellcastingSlots(this.system.spells, type, progression);
  }
}
