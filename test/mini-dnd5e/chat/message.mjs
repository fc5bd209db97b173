import { setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { damagesOf, drawCard, isSummarised, onCardClick } from "./cards.mjs";
import { originOf, recordOf } from "./roll-data.mjs";

export class ChatMessage5e extends ChatMessage {
  get shouldDisplayChallenge() {
    const visibility = setting("challengeVisibility");
    return game.user.isGM || this.isAuthor || visibility === "all" || (visibility === "player" && !this.author?.isGM);
  }

  getAssociatedActor() {
    return this.speakerActor ?? undefined;
  }

  /** An item that its use destroyed is made again from the card. */
  getAssociatedItem() {
    const { id, uuid } = recordOf(this).item ?? {};
    const found = uuid && fromUuidSync(uuid, { strict: false });
    if (found || !this.speakerActor) return found || undefined;
    const kept = this.getOriginatingMessage().#keptItem(SIX ? undefined : id);
    return kept && new Item.implementation(foundry.utils.deepClone(kept), { parent: this.speakerActor });
  }

  /** In 6 a roll that names no item is given that of its card. */
  #keptItem(id = SIX ? recordOf(this).item?.id : undefined) {
    return this.system.deltas?.deleted?.find(({ _id }) => _id === id);
  }

  getAssociatedActivity() {
    return this.getAssociatedItem()?.system.activities?.get(recordOf(this).activity?.id);
  }

  getAssociatedRolls(kind) {
    return dnd5e.registry.messages.get(this.id, kind);
  }

  /** In 6 this is no message for a turn's card, whose `origin` names a combatant, so `getAssociatedItem` throws there. */
  getOriginatingMessage() {
    return (SIX ? this.system.origin : game.messages.get(originOf(this))) ?? this;
  }

  applyChatCardDamage(element, multiplier) {
    return Promise.all(
      canvas.tokens.controlled.map(({ actor }) =>
        actor?.applyDamage(damagesOf(this), { multiplier, isDelta: true, originatingMessage: this }),
      ),
    );
  }

  async renderHTML(options) {
    const element = await super.renderHTML(options);
    element.classList.add("dnd5e2");
    element.hidden = isSummarised(this);
    if (this.isContentVisible) await drawCard(this, element);
    element.addEventListener("click", (event) => onCardClick(this, event));
    Hooks.callAll("dnd5e.renderChatMessage", this, element);
    return element;
  }

  /** 6 draws a card again whenever a roll that follows from it comes, goes, or changes its system data. */
  #redrawParent() {
    if (SIX && this.system.origin instanceof ChatMessage) ui.chat.updateMessage(this.system.origin);
  }

  _onCreate(...args) {
    super._onCreate(...args);
    this.#redrawParent();
  }

  _onUpdate(changed, ...args) {
    super._onUpdate(changed, ...args);
    if ("system" in changed) this.#redrawParent();
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    this.#redrawParent();
    if (!SIX || !game.user.isActiveGM) return;
    for (const roll of this.getAssociatedRolls()) if (["save", "check"].includes(roll.type)) roll.delete();
  }
}

if (SIX) {
  ChatMessage5e.prototype.getAssociatedToken = function () {
    return game.scenes.get(this.speaker.scene)?.tokens.get(this.speaker.token);
  };
}
