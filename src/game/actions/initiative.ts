// Changes a combatant's initiative during a combat, so that nobody gains or loses a turn.
import type { Consequence } from "../../core/consequences/consequence";
import { defineWrite, writeProgressOf } from "../../core/consequences/writes/kind";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { update } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { changeTurn } from "../../foundry/turn-events";
import {
  bonusIn,
  hasReachedTurn,
  keepActedFirst,
  releaseFromOrder,
  roundProgress,
  turnController,
  currentCombatant,
} from "../../foundry/turn-order";
import { hasActed } from "../combat/turn-record";

/** The combat's position when the initiative was changed. */
const positionSchema = s.object({ round: s.integer(), finished: s.integer(), current: s.optional(s.string()) });

/** `from` and `to` are stored values, without any rule's initiative bonus. */
const schema = s.object({
  kind: s.string(),
  combat: s.string(),
  combatant: s.string(),
  from: s.number(),
  to: s.number(),
  stood: positionSchema,
});

type CombatPosition = s.Infer<typeof positionSchema>;

function positionOf(combat: Combat5e): CombatPosition {
  const { acted, current } = roundProgress(combat);
  if (turnController?.isBetweenRounds(combat)) return { round: combat.round + 1, finished: 0 };
  return { round: combat.round, finished: acted.length - (current ? 1 : 0), current: current?.id ?? undefined };
}

/** Returns true if no turn has ended since, and whoever got the turn because of the change has not acted. */
function isUntouched(combat: Combat5e, position: CombatPosition): boolean {
  const { round, finished, current } = positionOf(combat);
  const acting = currentCombatant(combat);
  const isUsed = !!acting && current !== position.current && hasActed(acting);
  return round === position.round && finished === position.finished && !isUsed;
}

/** If it is the combatant's turn and they have not acted, the turn passes to the next one and theirs comes later. */
async function lower(combat: Combat5e, combatant: Combatant5e, initiative: number): Promise<void> {
  if (turnController) {
    const givesUpTurn = turnController.isInOwnSlot(combatant) && !hasActed(combatant);
    await update(combatant, { initiative });
    if (givesUpTurn) await turnController.giveTurnBack(combat);
    return;
  }
  if (hasReachedTurn(combatant, combat.round) && (currentCombatant(combat) !== combatant || hasActed(combatant))) {
    await keepActedFirst(combat);
    return update(combatant, { initiative });
  }
  const later = currentCombatant(combat) === combatant ? combat.turns.slice((combat.turn ?? 0) + 1) : [];
  const next = later.find(({ isDefeated }) => !isDefeated || !combat.settings.skipDefeated);
  if (!next || (next.initiative ?? -Infinity) < initiative) return update(combatant, { initiative });
  const to = { round: combat.round, turn: combat.turns.indexOf(next) - 1 };
  await releaseFromOrder(combatant);
  await changeTurn(combat, to, { starting: next }, () => update(combatant, { initiative }, { combatTurn: to.turn }));
}

/**
 * If this undoes a decrease and nobody has acted since, the combatant gets the turn back. Otherwise the rest of the
 * round keeps its current order.
 */
async function raise(
  combat: Combat5e,
  combatant: Combatant5e,
  initiative: number,
  position: CombatPosition,
): Promise<void> {
  const acting = currentCombatant(combat);
  const turnGoesBack = !!acting && acting.id !== position.current && isUntouched(combat, position);
  if (turnController) {
    await update(combatant, { initiative });
    if (turnGoesBack) await turnController.giveTurnBack(combat);
  } else if (turnGoesBack) {
    const { acted } = roundProgress(combat);
    await update(combatant, { initiative }, { combatTurn: position.finished, turnEvents: false });
    if (combat.combatant !== combatant)
      await keepActedFirst(combat, [...acted.slice(0, position.finished), combatant.id ?? ""]);
  } else {
    await keepActedFirst(combat);
    await update(combatant, { initiative });
  }
}

type InitiativeWrite = s.Infer<typeof schema>;

const combatantAt = ({ combat, combatant }: InitiativeWrite): Combatant5e | undefined =>
  game.combats.get(combat)?.combatants.get(combatant);

const initiativeWrite = defineWrite<InitiativeWrite>("delay", {
  schema,
  isAllowedFor: (write, user) => combatantAt(write)?.testUserPermission(user, "OWNER") ?? true,
  progress: (write) => writeProgressOf(combatantAt(write)?._source.initiative, write.from, write.to),
  apply(write) {
    const combatant = combatantAt(write) ?? refuse("request.gone");
    const combat = combatant.parent ?? refuse("request.gone");
    const initiative = write.to + bonusIn(combatant, combat.round);
    // Only a GM can change whose turn it is.
    if (!game.user.isGM) return update(combatant, { initiative });
    return write.to < write.from
      ? lower(combat, combatant, initiative)
      : raise(combat, combatant, initiative, write.stood);
  },
  inverse(write, strict) {
    const combatant = combatantAt(write);
    if (!combatant?.parent) refuse("initiative.fightOver");
    if (combatant._source.initiative !== write.to) refuse("undo.changed", { name: combatant.name });
    if (strict && !isUntouched(combatant.parent, write.stood)) refuse("undo.builtOn");
    return [{ ...write, from: write.to, to: write.from }];
  },
});

/** `move` calculates the new initiative from the old one, both as the tracker shows them. */
export function moveInitiative(
  consequence: Consequence,
  combatant: Combatant5e,
  move: (initiative: number) => number,
): void {
  const combat = combatant.parent ?? refuse("request.gone");
  const planned = consequence.writes.find(
    (write): write is InitiativeWrite => schema.isValid(write) && write.combatant === combatant.id,
  );
  const from = combatant._source.initiative ?? 0;
  const address = { combat: combat.id ?? "", combatant: combatant.id ?? "" };
  const bonus = bonusIn(combatant, combat.round);
  const to = move((planned?.to ?? from) + bonus) - bonus;
  if (planned) planned.to = to;
  else consequence.write(initiativeWrite({ ...address, from, to, stood: positionOf(combat) }));
}
