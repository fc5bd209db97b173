import { direct, initiativeIn, type Combat5e, type Combatant5e, type Step } from "../../../foundry/combat";
import { update } from "../../../foundry/flags";
import { showFailure } from "../../../foundry/notify";
import { defineRule } from "../../../rulebook/rule";
import { hasBegun, openingFlag } from "../../../play/combat/fights";
import { trackerDrawn } from "../../../play/moments/renders";
import { inTurn } from "../../../play/requests/request";
import { leftSlotsFlag, progressFlag, sideOf } from "./board";
import { claimSlotsWith, offerSlot, slotCard } from "./card";
import { review } from "./moves";
import { fillSlot, step } from "./requests";
import { showSlots } from "./tracker";

const places = new WeakMap<string[], Map<string, number>>();

function order(combat: Combat5e): Map<string, number> | undefined {
  const { round, order: ids } = progressFlag.get(combat) ?? {};
  if (!round || !ids) return undefined;
  if (!places.has(ids)) places.set(ids, new Map(ids.map((id, index) => [id, index])));
  return places.get(ids);
}

/** With no GM to fill slots, or nobody to fill them with, turns go by in the order shown. */
async function intercept(combat: Combat5e, to: Step, direction: number): Promise<boolean> {
  if (!game.users.activeGM || combat.combatants.contents.every(({ isDefeated }) => isDefeated)) return false;
  await step(combat, to.round, direction).catch(showFailure);
  return true;
}

/** Runs in line with the requests, unless the fight or the rule is gone by then. */
const whileItLasts = (combat: Combat5e, work: () => Promise<void>): Promise<void> =>
  inTurn(() => (game.combats.has(combat.id ?? "") && initiativeSlots.on ? work() : undefined));

/** Something has changed who can act, so the open slot may have one candidate left, or be another slot now. */
async function reconsider(combat: Combat5e | null | undefined): Promise<void> {
  if (!combat || !progressFlag.get(combat)) return;
  slotCard.redraw();
  if (game.user.isActiveGM) await whileItLasts(combat, () => review(combat));
}

async function keepSlotOf(combatant: Combatant5e): Promise<void> {
  const combat = combatant.parent;
  if (!combat || !hasBegun(combat) || !game.user.isActiveGM) return;
  const slot = { id: combatant.id ?? "", side: sideOf(combatant), value: initiativeIn(combatant, combat.round) };
  await whileItLasts(combat, () => leftSlotsFlag.set(combat, [...(leftSlotsFlag.get(combat) ?? []), slot]));
}

export const initiativeSlots = defineRule({
  id: "initiative-slots",
  order: 10,
  sets: { realms: true },
  needs: ["_sortCombatants", "_manageTurnEvents", "_onStartTurn", "_onEndTurn", "getTimeDelta", "setupTurns"].map(
    (method) => `CONFIG.Combat.documentClass.prototype.${method}`,
  ),
  start(on) {
    direct({ order, intercept });
    on.stop(() => direct(undefined));
    claimSlotsWith(fillSlot);
    on(trackerDrawn, ({ viewed }, tracker) => showSlots(viewed, tracker));

    on.hook("preDeleteCombatant", (combatant: Combatant5e, options: { turnEvents?: boolean }) => {
      // Foundry would hand the turn to whoever comes to stand in that place.
      if (combatant.parent && order(combatant.parent)) options.turnEvents = false;
    });
    on.hook("deleteCombatant", (combatant: Combatant5e) =>
      Promise.all([keepSlotOf(combatant), reconsider(combatant.parent)]),
    );
    on.hook(["createCombatant", "updateCombatant"], (combatant: Combatant5e) => reconsider(combatant.parent));
    on.hook(["createActiveEffect", "deleteActiveEffect"], async ({ statuses }: ActiveEffect.Implementation) => {
      if (!statuses.has(CONFIG.specialStatusEffects.DEFEATED)) return;
      void ui.combat?.render();
      for (const combat of game.combats) await reconsider(combat);
    });
    on.hook("updateCombat", () => slotCard.redraw());
    on.hook("deleteCombat", (combat: Combat5e) => game.user.isActiveGM && inTurn(() => offerSlot(combat, false)));
  },

  /** The fight goes on by initiative, and whoever has the turn keeps it. */
  release: () =>
    inTurn(async () => {
      for (const combat of game.combats.filter((fight) => !!progressFlag.get(fight))) {
        const forgotten = [progressFlag, leftSlotsFlag, openingFlag].map((flag) => flag.change(combat, undefined));
        await update(combat, Object.assign({}, ...forgotten));
        await offerSlot(combat, false);
      }
    }),
});
