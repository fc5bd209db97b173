import { setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { currency } from "./creature.mjs";
import { fields, list, object } from "./fields.mjs";

export class GroupData extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return {
      attributes: object({}),
      currency: currency(),
      members: list({ actor: new fields.ForeignDocumentField(Actor) }),
    };
  }

  get isGroup() {
    return true;
  }
  get creatures() {
    return this.members.map(({ actor }) => actor).filter((actor) => actor?.system.isCreature);
  }
  get playerCharacters() {
    return this.creatures.filter((actor) => actor.system.isCharacter);
  }

  addMember(actor) {
    return this.parent.update({ "system.members": [...this._source.members, { actor: actor.id }] });
  }

  #request(handler, label, data, actors) {
    const system = { handler, data, button: { label }, targets: actors.map(({ uuid }) => ({ actor: uuid })) };
    return ChatMessage.implementation.create({
      type: "request",
      flavor: label,
      speaker: ChatMessage.getSpeaker({ actor: this.parent }),
      system,
    });
  }

  async rollSkill(config) {
    await this.#request("skill", CONFIG.DND5E.skills[config.skill].label, config, this.creatures);
  }

  /** Rests the members at once, or asks them to. A request carries little of the configuration. */
  async rest(config) {
    const members = this.creatures.filter(({ id }) => config.targets?.includes(id) ?? true);
    if (SIX) config.advanceTime = setting("calendarConfig").enabled;
    if (!config.autoRest) {
      const { type, newDay, recoverTemp, recoverTempMax } = config;
      const data = { type, newDay: !!newDay, recoverTemp: !!recoverTemp, recoverTempMax: !!recoverTempMax };
      await this.#request("rest", CONFIG.DND5E.restTypes[type].label, data, members);
    }
    const results = new Map();
    for (const actor of members) {
      const result = config.autoRest && (await actor.initiateRest({ ...config, dialog: false, advanceTime: false }));
      results.set(actor, result || null);
    }
    await passTime(config);
    Hooks.callAll("dnd5e.groupRestCompleted", this.parent, results);
  }
}

export async function passTime({ advanceTime, duration }) {
  if (advanceTime && duration > 0 && game.user.isGM) await game.time.advance(60 * duration);
}
