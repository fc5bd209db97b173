// The part of a usage card that puts its item's effects on a creature. It draws nothing here.
import { merge } from "../helpers.mjs";
import { SIX } from "../version.mjs";

export class EffectApplicationElement extends HTMLElement {
  chatMessage;

  /** 6 leaves `origin` as the item's own copy has it. */
  _applyEffectToActor(effect, actor) {
    const card = this.chatMessage;
    const concentration = card.getAssociatedActor()?.effects.get(card.system.concentration);
    const origin = { activity: card.getAssociatedActivity()?.uuid, effect: concentration?.uuid, message: card.uuid };
    const source = SIX ? { system: { origin } } : { origin: (concentration ?? effect).uuid };
    const data = merge(effect.toObject(), { disabled: false, transfer: false }, source);
    return ActiveEffect.implementation.create(data, { parent: actor });
  }
}
