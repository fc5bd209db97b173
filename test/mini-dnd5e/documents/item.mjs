import { spellcastingTypeOf } from "../data/spell-slots.mjs";
import { render } from "../helpers.mjs";
import { SIX } from "../version.mjs";

export class Item5e extends Item {
  static DEFAULT_ICON = "systems/dnd5e/icons/item.svg";

  /** Creation data with new ids: each item, then whatever it holds. */
  static async createWithContents(items, { container } = {}) {
    const created = [];
    for (const item of items) {
      const data = { ...game.items.fromCompendium(item), _id: foundry.utils.randomID() };
      if (container) data.system.container = container._id;
      created.push(data, ...(await this.createWithContents(item.system.contents ?? [], { container: data })));
    }
    return created;
  }

  get identifier() {
    return this.system.identifier || this.name.slugify({ strict: true });
  }

  get container() {
    return (this.actor ?? game).items.get(this.system.container);
  }

  get hasLimitedUses() {
    return this.system.hasLimitedUses;
  }

  get spellcasting() {
    const { spellcasting, levels } = this.system;
    return spellcasting && { ...spellcasting, levels, type: spellcastingTypeOf(spellcasting.progression) };
  }

  /** What this user may read of the item. */
  get visibleDescription() {
    const { identified, unidentified, description } = this.system;
    return identified === false && !game.user.isGM ? unidentified.description : description.value;
  }

  get cardDescription() {
    const { identified, unidentified, description } = this.system;
    return identified === false ? unidentified.description : description.chat || description.value;
  }

  prepareData() {
    this.labels = {};
    super.prepareData();
    if (!this.actor?._embeddedPreparation) this.prepareFinalAttributes();
  }

  prepareFinalAttributes() {
    this.system.prepareFinalData();
    this.labels.activation = this.system.activities?.contents[0]?.labels.activation;
  }

  getRollData() {
    return { ...this.actor?.getRollData(), item: { ...this.system, name: this.name } };
  }

  getEmbeddedDocument(name, id, options) {
    return name === "Activity" ? this.system.activities?.get(id) : super.getEmbeddedDocument(name, id, options);
  }

  async use(config = {}, dialog = {}, message = {}) {
    const activity = this.system.activities?.contents[0];
    return activity ? activity.use(config, dialog, message) : this.displayCard(message);
  }

  async displayCard(message = {}) {
    const { id, uuid, type, name } = this;
    const description = this.cardDescription;
    const card = SIX
      ? { type: "item", system: { item: { id, uuid, type, name }, description } }
      : { content: await render("usage-card", { name, description }), flags: { dnd5e: { item: { id, uuid, type } } } };
    const config = { data: { ...card, speaker: ChatMessage.getSpeaker({ actor: this.actor }) }, ...message };
    if (Hooks.call("dnd5e.preDisplayCard", this, config) === false) return;
    const posted = await ChatMessage.implementation.create(
      CONFIG.Dice.BasicRoll.withMode(config.data, config.rollMode),
    );
    Hooks.callAll("dnd5e.displayCard", this, posted);
    return posted;
  }
}
