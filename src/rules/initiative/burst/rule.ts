import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { findConsequence } from "../../../core/consequences/finding";
import { undoFor } from "../../../core/consequences/undo";
import { defineRequest, enqueue, requireOwner } from "../../../core/requests";
import { defineRule, type Rule } from "../../../core/rules/rule";
import { registerStatus } from "../../../dnd5e/statuses";
import { bindActions } from "../../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { evaluateFixed } from "../../../foundry/formula";
import { iconPath } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import { markAsAdded } from "../../../foundry/rerender";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { addControl, combatantRows } from "../../../foundry/tracker";
import { addInitiativeBonus, currentCombatant, hasFinishedTurn } from "../../../foundry/turn-order";
import { showStatus } from "../../../game/actions";
import { combatStepped } from "../../../game/combat/combats";
import { actionRecord } from "../../../game/combat/turn-record";
import { trackerRendered } from "../../../game/events/renders";
import {
  addressOf,
  COMBATANT_FIELDS,
  combatantAt,
  combatantName,
  combatOf,
  mayUse,
  nameAndAudienceOfCombatant,
  requireRuleFor,
  rerenderTrackerOnStatus,
} from "../address";
import { endTurnWrite } from "./end-turn";
import { BURST_OPTIONS } from "./options";
import { isRushOf, removeRush, rushBonus, rushesFlag, rushOf, rushWrite, WINDED } from "./rushes";
import { applyPenalties, firstWindedRound, updateWinded } from "./winded";

const buttonTemplate = template("initiative/rush");

const bonusFor = ({ actor }: Combatant5e): number => evaluateFixed(burstOfSpeed.options.bonus, actor?.getRollData());

const requestRush = defineRequest({
  rule: "burst-of-speed",
  name: "rush",
  schema: s.object(COMBATANT_FIELDS),
  async run(address, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const own = { name: combatantName(combatant, "owners") };
    requireRuleFor(burstOfSpeed, combatant);
    if (rushOf(combatant)) refuse("burst-of-speed.once", own);
    if (currentCombatant(combat) !== combatant) refuse("burst-of-speed.notTheirTurn", own);

    const rush = { round: combat.round, bonus: bonusFor(combatant), winded: false };
    const { name, whisper } = nameAndAudienceOfCombatant(combatant);
    const initiative = Math.round((combatant.initiative ?? 0) + rush.bonus);
    const text = t("burst-of-speed.done", { name, initiative, next: rush.round + 1, winded: firstWindedRound(rush) });
    const consequence = new Consequence("burst-of-speed", { name: "rush", by: sender });
    consequence.write(rushWrite({ ...addressOf(combatant), rush, stands: true })).write(endTurnWrite(combatant));
    await planAnnouncement(consequence, text, { whisper }).commit();
  },
});

export const rush = async (combatant: Combatant5e): Promise<void> => requestRush(addressOf(combatant));

/** This undoes the rush's card so that the card shows it, unless the chat was cleared. */
function undoRush(combatant: Combatant5e): Promise<void> {
  const card = findConsequence("rush", (write) => isRushOf(combatant, write));
  return card ? undoFor(game.user, card) : removeRush(combatant);
}

/** Going back to the turn that ended with a rush undoes the rush. */
async function followCombat(combat: Combat5e, direction: number): Promise<void> {
  for (const combatant of game.combats.has(combat.id ?? "") && burstOfSpeed.on ? combat.combatants : []) {
    const rush = rushOf(combatant);
    if (!rush) continue;
    const isTakenBack = direction < 0 && !hasFinishedTurn(combatant, rush.round);
    await (isTakenBack ? undoRush(combatant) : updateWinded(combatant, rush));
  }
}

function addRushButton({ viewed }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  const current = currentCombatant(viewed);
  if (!current?.isOwner || !mayUse(burstOfSpeed, current) || rushOf(current)) return;
  const hint = t("burst-of-speed.hint", { bonus: bonusFor(current) });
  const button = buttonTemplate({ hint, bonus: bonusFor(current).signedString() });
  const [, controls] = combatantRows(viewed, tracker).find(([combatant]) => combatant === current) ?? [];
  if (controls) addControl(controls, markAsAdded(bindActions(button, { rush: () => rush(current) })));
}

export const burstOfSpeed: Rule<typeof BURST_OPTIONS> = defineRule({
  id: "burst-of-speed",
  order: 30,
  sets: { coromor: true },
  options: BURST_OPTIONS,
  appliesTo: "players",
  needs: ["CONFIG.DND5E.conditionEffects.halfMovement"],
  init: () => registerStatus(WINDED, { name: "burst-of-speed.status", img: iconPath("winded"), hud: false }),
  start(on) {
    on.retain(actionRecord);
    on.stop(addInitiativeBonus(rushBonus));
    applyPenalties(on, burstOfSpeed.options);
    on(trackerRendered, addRushButton);
    rerenderTrackerOnStatus(on);
    on(combatStepped, (combat, direction) => rushesFlag.get(combat) && enqueue(() => followCombat(combat, direction)));
  },
  async onDisable() {
    for (const combat of game.combats) {
      const rushers = combat.combatants.filter((combatant) => !!rushOf(combatant));
      for (const { actor } of rushers) if (actor) await showStatus(actor, WINDED, false);
      await rushesFlag.unset(combat);
    }
  },
});
