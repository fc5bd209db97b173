import { merge } from "../helpers.mjs";
import { Dialog5e, part } from "./dialog.mjs";

/** Asks which slot to cast from and what to spend. */
export class ActivityUsageDialog extends Dialog5e {
  static DEFAULT_OPTIONS = { classes: ["activity-usage"] };
  static PARTS = { content: part("dialog-content"), footer: part("dialog-buttons") };

  constructor(activity, config) {
    super({ window: { title: activity.item.name } });
    Object.assign(this, { activity, config, item: activity.item, actor: activity.actor });
  }

  #slotField() {
    const options = Object.entries(this.actor.system.spells)
      .filter(([, slot]) => slot.max && slot.level >= this.item.system.level)
      .map(([value, slot]) => ({ value, label: `${slot.label} (${slot.value} left)` }));
    return options.length > 0 && { name: "spell.slot", label: "Cast at", value: this.config.spell.slot, options };
  }

  async _prepareContext() {
    const { consume, concentration, scaling } = this.config;
    const fields = [
      this.activity.requiresSpellSlot && scaling !== false && this.#slotField(),
      consume.spellSlot && { name: "consume.spellSlot", label: "Spend the slot", value: true },
      consume.action && { name: "consume.action", label: "Spend legendary actions", value: true },
      consume.resources?.length && { name: "consume.resources.0", label: "Spend a use", value: true },
      concentration?.begin && { name: "concentration.begin", label: "Concentrate", value: true },
    ];
    return {
      formSections: [{ fields: fields.filter(Boolean) }],
      buttons: [{ action: "use", label: "Use", default: true }],
    };
  }

  _accept(formData) {
    const { "consume.resources.0": spendUse, ...answers } = formData.object;
    merge(this.config, answers);
    if (spendUse === false) this.config.consume.resources = [];
  }
}
