// The game actions that built-in and own rules share. Each adds its writes to a consequence, takes the writes already
// planned into account, picks the right actor of a transformed creature, and refuses if it cannot be done.
export { describePrice, describePurse, gainCoin, payCoin } from "./coin";
export { addExhaustion, canBeExhausted, exhaustionAfter } from "./exhaustion";
export { applyDamage, applyHealing, applyTemporaryHitPoints, dropToZero } from "./hit-points";
export { moveInitiative } from "./initiative";
export { changeInspiration } from "./inspiration";
export { changeItemUses } from "./item-uses";
export { changeHitDice, changeSpellSlots, hitDiceLeft } from "./resources";
export { STATE_STATUSES, addStatus, removeStatus, resistsStatus, setStatus, showStatus } from "./statuses";
