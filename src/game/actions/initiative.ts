// Changing a combatant's initiative in a running fight, so that nobody gains or loses a turn.
import type { Consequence } from "../../core/consequences/consequence";
import { defineWrite, writeProgressOf } from "../../core/consequences/writes/kind";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { update } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { handOver } from "../../foundry/turn-events";
import {
  bonusIn,
  hasReachedTurn,
  holdOrder,
  releaseFromOrder,
  roundSoFar,
  turnController,
  whoseTurn,
} from "../../foundry/turn-order";
import { hasActed } from "../combat/turn-record";

/** Where the fight stood when the initiative was changed. */
const standingSchema = s.object({ round: s.integer(), finished: s.integer(), current: s.optional(s.string()) });

/** `from` and `to` are as stored, without a rush's bonus. */
const schema = s.object({
  kind: s.string(),
  combat: s.string(),
  combatant: s.string(),
  from: s.number(),
  to: s.number(),
  stood: standingSchema,
});

type Standing = s.Infer<typeof standingSchema>;

function standingOf(combat: Combat5e): Standing {
  const { acted, current } = roundSoFar(combat);
  if (turnController?.isBetweenRounds(combat)) return { round: combat.round + 1, finished: 0 };
  return { round: combat.round, finished: acted.length - (current ? 1 : 0), current: current?.id ?? undefined };
}

/** Whether no turn has ended since, and whoever has the turn because of the delay has not used it. */
function isUntouched(combat: Combat5e, stood: Standing): boolean {
  const { round, finished, current } = standingOf(combat);
  const holder = whoseTurn(combat);
  const isUsed = !!holder && current !== stood.current && hasActed(holder);
  return round === stood.round && finished === stood.finished && !isUsed;
}

/** If the turn is theirs and still unused, it passes to whoever comes next, and theirs comes later. */
async function drop(combat: Combat5e, combatant: Combatant5e, initiative: number): Promise<void> {
  if (turnController) {
    const givesUpTurn = turnController.isInOwnSlot(combatant) && !hasActed(combatant);
    await update(combatant, { initiative });
    if (givesUpTurn) await turnController.giveTurnBack(combat);
    return;
  }
  if (hasReachedTurn(combatant, combat.round) && (whoseTurn(combat) !== combatant || hasActed(combatant))) {
    await holdOrder(combat);
    return update(combatant, { initiative });
  }
  const later = whoseTurn(combat) === combatant ? combat.turns.slice((combat.turn ?? 0) + 1) : [];
  const next = later.find(({ isDefeated }) => !isDefeated || !combat.settings.skipDefeated);
  if (!next || (next.initiative ?? -Infinity) < initiative) return update(combatant, { initiative });
  const to = { round: combat.round, turn: combat.turns.indexOf(next) - 1 };
  await releaseFromOrder(combatant);
  await handOver(combat, to, { starting: next }, () => update(combatant, { initiative }, { combatTurn: to.turn }));
}

/** If this undoes a drop and play has not gone on, the turn goes back too. Otherwise the round is played out in the order that it has. */
async function raise(combat: Combat5e, combatant: Combatant5e, initiative: number, stood: Standing): Promise<void> {
  const holder = whoseTurn(combat);
  const turnGoesBack = !!holder && holder.id !== stood.current && isUntouched(combat, stood);
  if (turnController) {
    await update(combatant, { initiative });
    if (turnGoesBack) await turnController.giveTurnBack(combat);
  } else if (turnGoesBack) {
    const { acted } = roundSoFar(combat);
    await update(combatant, { initiative }, { combatTurn: stood.finished, turnEvents: false });
    if (combat.combatant !== combatant)
      await holdOrder(combat, [...acted.slice(0, stood.finished), combatant.id ?? ""]);
  } else {
    await holdOrder(combat);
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
      ? drop(combat, combatant, initiative)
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

/** `move` gives the new initiative from the old one, both as the tracker shows them. */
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
  else consequence.write(initiativeWrite({ ...address, from, to, stood: standingOf(combat) }));
}
