/** Puts one of an item's effects on a creature, as the tray of its usage card does. Returns the seat's copy. */
export function applyEffect(seat, card, who, index = 0) {
  const tray = Object.assign(seat.document.createElement("effect-application"), { chatMessage: seat.own(card) });
  return seat.do(
    tray._applyEffectToActor(tray.chatMessage.getAssociatedItem().effects.contents[index], seat.actor(who)),
  );
}
