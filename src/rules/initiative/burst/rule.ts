import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { findConsequence } from "../../../core/consequences/finding";
import { undoFor } from "../../../core/consequences/undo";
import { defineRequest, enqueue, requireOwner } from "../../../core/requests";
import { defineRule, type Rule } from "../../../core/rules/rule";
import { summaryOf } from "../../../core/rules/text";
import { registerStatus } from "../../../dnd5e/statuses";
import { bindActions } from "../../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { parseFormula, tidyFormula, valueWith } from "../../../foundry/formula";
import { iconPath } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import { markAsAdded } from "../../../foundry/rerender";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { addControl, combatantRows } from "../../../foundry/tracker";
import { hasFinishedTurn, raiseInitiative, whoseTurn } from "../../../foundry/turn-order";
import { showStatus } from "../../../game/actions";
import { combatStepped } from "../../../game/combat/combats";
import { actionRecord } from "../../../game/combat/turn-record";
import { trackerRendered } from "../../../game/events/renders";
import {
  ADDRESS,
  addressOf,
  combatantAt,
  combatOf,
  keepOffersInStep,
  mayUse,
  nameIn,
  newsAbout,
  requireRuleFor,
} from "../address";
import { endTurnWrite } from "./end-turn";
import { BURST_OPTIONS } from "./options";
import { isRushOf, removeRush, rushBonus, rushesFlag, rushOf, rushWrite, WINDED } from "./rushes";
import { applyPenalties, describePenalties, firstWindedRound, updateWinded } from "./winded";

const buttonTemplate = template("initiative/rush");

function bonusFor({ actor }: Combatant5e): number {
  const terms = parseFormula(tidyFormula(burstOfSpeed.options.bonus), actor?.getRollData());
  return Math.floor(valueWith(terms, () => 0));
}

const requestRush = defineRequest({
  rule: "burst-of-speed",
  name: "rush",
  schema: s.object(ADDRESS),
  async run(address, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const own = { name: nameIn(combatant, "owners") };
    requireRuleFor(burstOfSpeed, combatant);
    if (rushOf(combatant)) refuse("burst-of-speed.once", own);
    if (whoseTurn(combat) !== combatant) refuse("burst-of-speed.notTheirTurn", own);

    const rush = { round: combat.round, bonus: bonusFor(combatant), winded: false };
    const { name, whisper } = newsAbout(combatant);
    const initiative = Math.round((combatant.initiative ?? 0) + rush.bonus);
    const text = t("burst-of-speed.done", { name, initiative, next: rush.round + 1, winded: firstWindedRound(rush) });
    const consequence = new Consequence("burst-of-speed", { name: "rush", by: sender });
    consequence.write(rushWrite({ ...addressOf(combatant), rush, stands: true })).write(endTurnWrite(combatant));
    await planAnnouncement(consequence, text, { whisper }).commit();
  },
});

/** Ends a combatant's turn with a burst of speed. */
export const rush = async (combatant: Combatant5e): Promise<void> => requestRush(addressOf(combatant));

/** Through its card, so that the card says so; but the chat may have been cleared. */
function takeBack(combatant: Combatant5e): Promise<void> {
  const card = findConsequence("rush", (write) => isRushOf(combatant, write));
  return card ? undoFor(game.user, card) : removeRush(combatant);
}

/** Going back into the turn that ended with a rush takes the rush back. */
async function followCombat(combat: Combat5e, direction: number): Promise<void> {
  for (const combatant of game.combats.has(combat.id ?? "") && burstOfSpeed.on ? combat.combatants : []) {
    const rush = rushOf(combatant);
    if (!rush) continue;
    const isTakenBack = direction < 0 && !hasFinishedTurn(combatant, rush.round);
    await (isTakenBack ? takeBack(combatant) : updateWinded(combatant, rush));
  }
}

function offerRush({ viewed }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  const current = whoseTurn(viewed);
  if (!current?.isOwner || !mayUse(burstOfSpeed, current) || rushOf(current)) return;
  const hint = t("burst-of-speed.hint", { summary: summaryOf(burstOfSpeed) });
  const button = buttonTemplate({ hint, bonus: bonusFor(current).signedString() });
  const [, controls] = combatantRows(viewed, tracker).find(([combatant]) => combatant === current) ?? [];
  if (controls) addControl(controls, markAsAdded(bindActions(button, { rush: () => rush(current) })));
}

const word = (key: string, count?: number): string => t(`burst-of-speed.words.${key}`, { count });

export const burstOfSpeed: Rule<typeof BURST_OPTIONS> = defineRule({
  id: "burst-of-speed",
  order: 30,
  sets: { coromor: true },
  options: BURST_OPTIONS,
  appliesTo: "players",
  textData: (options) => ({
    who: word(String(foundry.utils.getProperty(options, "appliesTo"))),
    bonus: options.bonus === BURST_OPTIONS.bonus.initial ? word("usualBonus") : options.bonus,
    when: word(["atOnce", "afterOne"][options.freeTurns] ?? "afterMore", options.freeTurns),
    penalties: describePenalties(options),
    potions: options.noBonusActions ? word("potions") : "",
    kept: word(options.noSpells ? "passiveStay" : "spellsStay"),
    claim: options.firstClaim ? word("claim") : "",
  }),
  needs: ["CONFIG.DND5E.conditionEffects.halfMovement"],
  init: () => registerStatus(WINDED, { name: "burst-of-speed.status", img: iconPath("winded"), hud: false }),
  start(on) {
    on.retain(actionRecord);
    raiseInitiative(rushBonus);
    on.stop(() => raiseInitiative(undefined));
    applyPenalties(on, burstOfSpeed.options);
    on(trackerRendered, offerRush);
    keepOffersInStep(on);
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
