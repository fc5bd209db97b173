import { fields, number, object, text } from "../data/fields.mjs";
import { setting } from "../helpers.mjs";
import { staticID } from "../utils.mjs";
import { SIX } from "../version.mjs";

export const EXHAUSTION = staticID("dnd5eexhaustion");
export const BLOODIED = staticID("dnd5ebloodied");
export const EXHAUSTION_LEVEL = SIX ? "system.level" : "flags.dnd5e.exhaustionLevel";

function modelsOfSix() {
  const link = () => new fields.StringField({ required: false });

  class EffectData extends foundry.data.ActiveEffectTypeDataModel {
    static defineSchema() {
      const origin = object({ activity: link(), actor: link(), effect: link(), item: link(), message: link() });
      return { ...super.defineSchema(), origin };
    }

    /** An effect that an activity lists waits to be applied, and never acts from its item. */
    prepareBaseData() {
      const effect = this.parent;
      const lists = (activity) => activity.effects.some(({ _id }) => _id === effect.id);
      if (effect.parent?.system.activities?.some(lists)) Object.assign(effect, { transfer: false, disabled: false });
      const { origin } = this;
      effect.origin = origin.effect ?? origin.activity ?? origin.item ?? origin.actor ?? effect.origin;
    }
  }

  class ConditionData extends EffectData {
    static defineSchema() {
      return { ...super.defineSchema(), level: number(null), type: text() };
    }
  }

  return { base: EffectData, condition: ConditionData };
}

export const EFFECT_MODELS = SIX ? modelsOfSix() : {};

const RIDER_METHOD = SIX ? "collectRiderConditions" : "createRiderConditions";

export class ActiveEffect5e extends ActiveEffect {
  static ID = { BLOODIED, EXHAUSTION };

  static async _fromStatusEffect(id, data, options) {
    return super._fromStatusEffect(id, SIX ? { ...data, type: "condition", system: { type: id } } : data, options);
  }

  get exhaustionLevel() {
    const level = foundry.utils.getProperty(this, EXHAUSTION_LEVEL) ?? 1;
    return SIX ? Math.clamp(level, 1, 6) : level;
  }

  /** Bloodied is hidden on the GM's creatures, unless the setting shows it to all. */
  get isConcealed() {
    if (
      this.id !== BLOODIED ||
      setting("bloodied") !== "player" ||
      this.target.testUserPermission(game.user, "OBSERVER")
    )
      return false;
    return (this.target.token ?? this.target.prototypeToken).disposition !== CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  }

  get isTemporary() {
    return (super.isTemporary || !!this.flags.dnd5e?.isTemporary) && !this.isConcealed;
  }

  get isSuppressed() {
    const item = this.parent instanceof Item ? this.parent.system : {};
    return item.equipped === false || (item.attunement === "required" && !item.attuned) || super.isSuppressed;
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    if (this.id !== EXHAUSTION) return;
    this.name = `Exhaustion ${this.exhaustionLevel}`;
    if (this.exhaustionLevel >= 6) this.statuses.add("dead");
  }

  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    if (userId !== game.userId || !(this.parent instanceof Actor)) return;
    const endsConcentration = SIX && this.active && (this.statuses.has("dead") || this.statuses.has("incapacitated"));
    if (endsConcentration && !setting("disableConcentration")) this.parent.promptConcentrationEnd();
    if (this.active) this.#addRiders();
    if (this.id === EXHAUSTION && !this.parent._source.system.attributes.exhaustion) this.#storeExhaustion(1);
  }

  async [RIDER_METHOD]() {
    return [...this.statuses].flatMap((id) => CONFIG.DND5E.conditionTypes[id]?.riders ?? []);
  }

  async #addRiders() {
    for (const id of await this[RIDER_METHOD]()) this.parent.toggleStatusEffect(id, { active: true });
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    if (game.user.isActiveGM) for (const dependent of this.getDependents()) dependent.delete();
    if (userId === game.userId && this.id === EXHAUSTION) this.#storeExhaustion(0);
  }

  getDependents() {
    if (!this.statuses.has("concentrating")) return [];
    const actors = new Set([...game.actors, ...(canvas.scene?.tokens.map(({ actor }) => actor) ?? [])]);
    return [...actors].flatMap(
      (actor) => actor?.effects.filter(({ flags }) => flags.dnd5e?.dependentOn === this.uuid) ?? [],
    );
  }

  #storeExhaustion(level) {
    return this.parent.update({ "system.attributes.exhaustion": level });
  }
}
