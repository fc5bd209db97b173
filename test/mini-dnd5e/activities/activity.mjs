// What every activity has: its data, its damage roll and its card's buttons.
import { ORIGIN_PATH, activityData, rollMessage } from "../chat/roll-data.mjs";
import { activation, count, fields, flag, formula, list, number, object, range, text } from "../data/fields.mjs";
import { announce, merge } from "../helpers.mjs";
import { refund } from "./consume.mjs";
import { use } from "./use.mjs";

/** Message configuration that files a roll under a card. */
export const under = (card) => ({ data: { [ORIGIN_PATH]: card?.id } });

export class Activity extends foundry.abstract.DataModel {
  static defineSchema() {
    return {
      _id: new fields.DocumentIdField(),
      type: text(),
      name: text(),
      sort: count(),
      activation: activation("action"),
      consumption: object({ spellSlot: flag(true), targets: list({ type: text(), target: text(), value: formula() }) }),
      description: object({ chatFlavor: text() }),
      duration: object({ concentration: flag(), units: text("inst"), value: number(null) }),
      effects: new fields.ArrayField(new fields.ObjectField()),
      range: range(),
    };
  }

  get id() {
    return this._id;
  }
  get documentName() {
    return "Activity";
  }
  get item() {
    return this.parent.parent;
  }
  get actor() {
    return this.item.actor;
  }
  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }
  get relativeUUID() {
    return `.Item.${this.item.id}.Activity.${this.id}`;
  }
  get canUse() {
    return !this.isHidden;
  }
  get isSpell() {
    return this.item.type === "spell";
  }
  get requiresSpellSlot() {
    return this.isSpell && this.item.system.canScale;
  }
  get requiresConcentration() {
    return this.duration.concentration || this.item.system.properties.has("concentration");
  }
  get spellcastingAbility() {
    return (this.isSpell && this.item.system.ability) || this.actor?.system.attributes.spellcasting || null;
  }
  get ability() {
    return this.isSpell ? this.spellcastingAbility : null;
  }
  get actionType() {
    return this.type;
  }
  get damageParts() {
    return this.damage?.parts ?? [];
  }

  getActionType(attackMode) {
    return this.actionType === "mwak" && /^(thrown|ranged)/.test(attackMode) ? "rwak" : this.actionType;
  }

  prepareData() {
    this.labels = {};
    this.name ||= this.type.capitalize();
  }

  prepareFinalData() {
    for (const key of ["activation", "range"]) if (!this[key].override) Object.assign(this[key], this.item.system[key]);
    this.range.value = Math.max(this.range.value, this.range.long) || this.range.reach;
    this.labels.activation = CONFIG.DND5E.activityActivationTypes[this.activation.type]?.label ?? "";
  }

  getRollData() {
    return { ...this.item.getRollData(), mod: this.actor?.system.abilities?.[this.ability]?.mod ?? 0 };
  }

  async use(usage = {}, dialog = {}, message = {}) {
    return use(this, usage, dialog, message);
  }

  /** Gives back what a card says was spent. */
  async refund(deltas) {
    await refund(this.actor, deltas);
  }

  /** The roll that follows a use by itself. Nobody awaits it. */
  _triggerSubsequentActions() {}

  _usageChatButtons() {
    return this.damageParts.length ? [{ action: "rollDamage", label: "Damage" }] : [];
  }

  onChatAction(event, { dataset }) {
    if (["rollDamage", "rollHealing"].includes(dataset.action)) this.rollDamage({ event });
  }

  _processDamagePart(part, config, data) {
    const properties = [...this.item.system.properties].filter((id) => CONFIG.DND5E.itemProperties[id]?.isPhysical);
    const parts = [part.scaledFormula(this.item.getFlag("dnd5e", "scaling") ?? 0)];
    return { parts, data: { ...data }, options: { type: part.types.first(), types: [...part.types], properties } };
  }

  getDamageConfig(config = {}) {
    const data = this.getRollData();
    const rolls = this.damageParts
      .filter((part) => part.formula)
      .map((part) => this._processDamagePart(part, config, data));
    return { ...config, rolls: [...rolls, ...(config.rolls ?? [])] };
  }

  /** Configuration of the dialog and the message for one of this activity's rolls. */
  _presentation(title, kind, details) {
    const data = { flavor: `${this.item.name} - ${title}`, speaker: ChatMessage.getSpeaker({ actor: this.actor }) };
    return [
      { options: { window: { title: data.flavor } } },
      { create: true, data: merge(data, rollMessage(kind, details), activityData(this)) },
    ];
  }

  async rollDamage(config = {}, dialog = {}, message = {}) {
    const process = {
      ...this.getDamageConfig(config),
      hookNames: [...(config.hookNames ?? []), "damage"],
      subject: this,
    };
    const [asking, posting] = this.healing
      ? this._presentation("Healing Roll", "healing")
      : this._presentation("Damage Roll", "damage", { damageOnSave: this.damage?.onSave });
    const rolls = await CONFIG.Dice.DamageRoll.build(process, merge(asking, dialog), merge(posting, message));
    if (!rolls.length) return;
    announce("rollDamage", rolls, { subject: this });
    return rolls;
  }
}
