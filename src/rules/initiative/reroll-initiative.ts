import { enqueue } from "../../core/requests";
import { defineRule, type Rule } from "../../core/rules/rule";
import { isLair } from "../../dnd5e/lairs";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { Flag, update } from "../../foundry/flags";
import { patchOf } from "../../foundry/patch";
import * as s from "../../foundry/schema";
import { addInitiativeBonus } from "../../foundry/turn-order";
import { combatJoined, combatStepped } from "../../game/combat/combats";
import { updated } from "../../game/events/documents";
import { initiativeGivenBack } from "./delays";

// Each round's initiative is rolled one round ahead and applied as a bonus. The order is then known when the round
// changes, so that Foundry's turn events name the right combatants and the GM can step back.

const byCombatant = s.record(s.number());

/** `rolls` are for rounds that have not begun, and `bonuses` for those that have. Both are by round. */
const rerollsFlag = new Flag("rerolls", s.object({ rolls: s.record(byCombatant), bonuses: s.record(byCombatant) }));

const ROUNDS_KEPT = 3;

/** Until its round begins, a roll replaces the initiative, whatever else changes that in the meantime. */
function rerollBonus(combatant: Combatant5e, round: number): number {
  const [stored, id] = [rerollsFlag.get(combatant.parent?._source), combatant.id ?? ""];
  const [roll, { initiative }] = [stored?.rolls[round]?.[id], combatant._source];
  if (roll === undefined || typeof initiative !== "number") return stored?.bonuses[round]?.[id] ?? 0;
  return roll - initiative - initiativeGivenBack(combatant, round);
}

/** This does not use dnd5e's `rollInitiative`, which would restore the features that recharge on initiative. */
async function rollAhead(combat: Combat5e): Promise<void> {
  const { round } = combat;
  if (!game.combats.has(combat.id ?? "") || !rerollInitiative.on || !round) return;
  const { rolls = {}, bonuses = {} } = rerollsFlag.get(combat) ?? {};
  const rollers = combat.combatants.filter(({ actor, initiative }) => initiative !== null && !!actor && !isLair(actor));
  const next = { ...rolls[round + 1] };
  const missing = bonuses[round + 1] ? [] : rollers.filter(({ id }) => !(String(id) in next));
  for (const combatant of missing)
    next[combatant.id ?? ""] = (await combatant.getInitiativeRoll().evaluate({ allowInteractive: false })).total ?? 0;
  if (!missing.length && !rolls[round]) return;
  const begun = rolls[round] && {
    [round]: Object.fromEntries(rollers.map((each) => [each.id, rerollBonus(each, round)])),
  };
  const kept = Object.entries({ ...bonuses, ...begun }).filter(([from]) => Number(from) > round - ROUNDS_KEPT);
  const ahead = Object.entries({ ...rolls, ...(missing.length && { [round + 1]: next }) }).filter(
    ([from]) => Number(from) > round,
  );
  const value = { rolls: Object.fromEntries(ahead), bonuses: Object.fromEntries(kept) };
  await update(combat, patchOf(rerollsFlag, combat, value), { turnEvents: false });
}

const rollAheadInAll = (): Promise<void> =>
  enqueue(async () => {
    for (const combat of game.combats) await rollAhead(combat);
  });

export const rerollInitiative: Rule = defineRule({
  id: "reroll-initiative",
  order: 24,
  start(on) {
    on.stop(addInitiativeBonus(rerollBonus));
    on.any([combatStepped, combatJoined], rollAheadInAll);
    on(
      updated("Combatant"),
      (_combatant, { changes }) => game.user.isActiveGM && "initiative" in changes && rollAheadInAll(),
    );
  },
  onEnable: rollAheadInAll,
  async onDisable() {
    for (const combat of game.combats) await rerollsFlag.unset(combat);
  },
});
