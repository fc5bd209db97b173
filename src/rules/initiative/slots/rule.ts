import { enqueue } from "../../../core/requests";
import { defineRule } from "../../../core/rules/rule";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { update } from "../../../foundry/flags";
import { showFailure } from "../../../foundry/notify";
import { patchOf } from "../../../foundry/patch";
import { initiativeForRound, setTurnController, type TurnPosition } from "../../../foundry/turn-order";
import { combatChanged, hasBegun, openingFlag } from "../../../game/combat/combats";
import { actionRecord } from "../../../game/combat/turn-record";
import { deleted } from "../../../game/events/documents";
import { trackerRendered } from "../../../game/events/renders";
import { gmTookOver } from "../../../game/events/world";
import { isBetweenRounds, isInOwnSlot, leftSlots, sideOf, slotRoundProgress } from "./board";
import { claimSlotsWith, slotCard, updateSlotCard } from "./card";
import { fillOrOfferSlot, giveBack } from "./moves";
import { SLOT_OPTIONS } from "./options";
import { leftSlotsFlag, progressFlag, storedPlaces, storedProgress } from "./progress";
import { fillSlot, stepTurn } from "./requests";
import { addSideMenuEntries, showSlots } from "./tracker";
import { registerSlotKey, showWhoseTurn } from "./whose-turn";

/** With no GM online, or nobody left to fill a slot, turns pass in the order that is shown. */
async function intercept(combat: Combat5e, to: TurnPosition, direction: number): Promise<boolean> {
  if (!game.users.activeGM || combat.combatants.contents.every(({ isDefeated }) => isDefeated)) return false;
  await stepTurn(combat, to.round, direction).catch(showFailure);
  return true;
}

const exists = (combat: Combat5e): boolean => game.combats.has(combat.id ?? "");

/** Queues work, and skips it if the combat has ended or the rule is off by then. */
const enqueueForCombat = (combat: Combat5e, work: () => Promise<void>): Promise<void> =>
  enqueue(() => (exists(combat) && initiativeSlots.on ? work() : undefined));

/** When the combatants change, the open slot may have only one candidate left, or may be a different slot. */
async function reconsider(combat: Combat5e, what: "combat" | "combatants"): Promise<void> {
  if (!progressFlag.get(combat)) return;
  slotCard.rerender();
  if (!game.user.isActiveGM) return;
  if (!exists(combat)) await enqueue(() => updateSlotCard(combat, false));
  else if (what === "combatants") await enqueueForCombat(combat, () => fillOrOfferSlot(combat));
}

async function reconsiderAll(): Promise<void> {
  for (const combat of game.combats) await reconsider(combat, "combatants");
}

async function keepSlotOf(combatant: Combatant5e): Promise<void> {
  const combat = combatant.parent;
  if (!combat || !hasBegun(combat) || !game.user.isActiveGM) return;
  const slot = { id: combatant.id ?? "", side: sideOf(combatant), value: initiativeForRound(combatant, combat.round) };
  await enqueueForCombat(combat, () => {
    const slots = Object.fromEntries([...leftSlots(combat), slot].map((each) => [each.id, each]));
    return update(combat, patchOf(leftSlotsFlag, combat, slots));
  });
}

export const initiativeSlots = defineRule({
  id: "initiative-slots",
  order: 10,
  sets: { realms: true },
  options: SLOT_OPTIONS,
  needs: ["_sortCombatants", "_manageTurnEvents", "_onStartTurn", "_onEndTurn", "getTimeDelta", "setupTurns"].map(
    (method) => `CONFIG.Combat.documentClass.prototype.${method}`,
  ),
  init() {
    addSideMenuEntries();
    registerSlotKey();
  },
  start(on) {
    setTurnController({
      placesIn: storedPlaces,
      roundProgress: slotRoundProgress,
      intercept,
      isBetweenRounds,
      isInOwnSlot,
      giveTurnBack: giveBack,
    });
    on.stop(() => setTurnController(undefined));
    claimSlotsWith(fillSlot);
    on.retain(actionRecord);
    showWhoseTurn(on);
    on(trackerRendered, ({ viewed }, tracker) => showSlots(viewed, tracker));
    on(deleted("Combatant"), keepSlotOf);
    on(combatChanged, reconsider);
    on(gmTookOver, reconsiderAll);
    // A change of options may have changed who can take the open slot.
    if (game.ready) reconsiderAll().catch(showFailure);
  },

  /** The current round is finished in its order, and then the combat continues by initiative. */
  onDisable: () =>
    enqueue(async () => {
      for (const combat of game.combats.filter((combat) => !!progressFlag.get(combat))) {
        const isTurnOver = combat.started && storedProgress(combat)?.open;
        const forgotten = [progressFlag, leftSlotsFlag, openingFlag].map((flag) => flag.change(combat, undefined));
        await update(combat, Object.assign({}, ...forgotten), { turnEvents: false });
        await updateSlotCard(combat, false);
        if (isTurnOver) await combat.nextTurn();
      }
    }),
});
